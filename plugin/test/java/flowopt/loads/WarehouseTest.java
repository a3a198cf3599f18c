package flowopt.loads;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import flowopt.plugin.Processes;
import flowopt.plugin.kitchen.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarehouseTest {
  private static final Path SAMPLE =
      Path.of("../sample-transformations/warehouse").toAbsolutePath().normalize();
  private static final String JOB = "load-warehouse.kjb";
  private static final List<String> TABLES =
      List.of("dim_product", "dim_customer", "dim_order_type", "exchange_rate", "fact_sales");

  @TempDir static Path home;
  private static Site site;

  @TempDir Path folder;

  @BeforeAll
  static void install() throws IOException, ClassNotFoundException {
    site = Site.withPlugin(home);
  }

  @Test
  void autoLeavesTheSameTablesInTheEmbeddedDatabase() throws Exception {
    Map<String, List<String>> stock = onH2("off");

    assertThat(stock.get("fact_sales")).hasSize(1425);
    assertThat(onH2("auto")).isEqualTo(stock);
  }

  @Test
  void autoLeavesTheSameTablesOnAServer() throws Exception {
    Map<String, List<String>> stock = onPostgres("off");

    assertThat(stock.get("fact_sales")).hasSize(1425);
    assertThat(onPostgres("auto")).isEqualTo(stock);
  }

  @Test
  void bundledDataIsWhatTheGeneratorWrites() throws Exception {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Path data = folder.resolve("data");
    Processes.run(
        folder.resolve("log"), java, SAMPLE.resolve("GenerateWarehouse.java"), 1500, data);

    assertThat(filesIn(data)).hasSameSizeAs(filesIn(SAMPLE.resolve("data")));
    for (Path file : filesIn(SAMPLE.resolve("data"))) {
      assertThat(file).hasSameTextualContentAs(data.resolve(file.getFileName()));
    }
  }

  private Map<String, List<String>> onH2(String mode) throws Exception {
    Path output = folder.resolve(mode);
    run(SAMPLE.resolve(JOB), mode, "OUTPUT_DIR=" + output);
    String url = "jdbc:h2:" + output.resolve("warehouse");
    try (Connection connection = DriverManager.getConnection(url, "sa", "")) {
      return tables(connection);
    }
  }

  /** A copy of the sample in which only the connection differs. */
  private Map<String, List<String>> onPostgres(String mode) throws Exception {
    try (TestDatabase database = Dbms.POSTGRESQL.create();
        Connection connection = database.connect()) {
      Path copy = Files.createDirectories(folder.resolve(mode));
      String replacement = Matcher.quoteReplacement(database.connectionXml("warehouse"));
      for (Path file : filesIn(SAMPLE)) {
        Files.writeString(
            copy.resolve(file.getFileName()),
            Files.readString(file)
                .replaceFirst("(?s)<connection>\\s.*?</connection>", replacement));
      }
      run(copy.resolve(JOB), mode, "DATA_DIR=" + SAMPLE.resolve("data"));
      return tables(connection);
    }
  }

  private void run(Path job, String mode, String parameter) throws Exception {
    Processes.run(
        folder.resolve(mode + ".log"),
        site.script("kitchen.sh", "FLOWOPT_MODE=" + mode, "FLOWOPT_EAGER=Y"),
        "-file=" + job,
        "-param:" + parameter);
  }

  private static Map<String, List<String>> tables(Connection connection) throws SQLException {
    Map<String, List<String>> tables = new TreeMap<>();
    for (String table : TABLES) {
      tables.put(table, TestDatabase.rows(connection, "SELECT * FROM " + table + " ORDER BY 1, 2"));
    }
    return tables;
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
