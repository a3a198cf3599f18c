package flowopt.plugin.kitchen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.accelerator.AcceleratorMark;
import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import flowopt.ktr.Flow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcceleratorSwitchTest {
  private static final String ACCELERATED = "flowopt: Accelerated";
  private static final String ROWS =
      "RowGenerator <limit>5000</limit><fields><field><name>k</name><type>Integer</type><nullif>1</nullif></field></fields>";
  private static final String LOOKUP =
      "DBLookup <connection>db</connection><lookup><table>t</table><key><name>k</name><field>k</field><condition>=</condition></key>"
          + "<value><name>v</name><rename>v</rename><type>Integer</type></value></lookup>";

  @TempDir Path folder;
  private TestDatabase database;

  @BeforeEach
  void createTable() {
    database = Dbms.H2.create();
    database.execute("CREATE TABLE t (k integer, v integer)", "INSERT INTO t VALUES (1, 2)");
  }

  @AfterEach
  void dropDatabase() {
    database.close();
  }

  /** A chain of steps, each a type and its settings. */
  private Flow flow(String name, String... steps) {
    StringBuilder xml = new StringBuilder();
    StringBuilder hops = new StringBuilder();
    for (int i = 0; i < steps.length; i++) {
      String[] parts = steps[i].split(" ", 2);
      xml.append(
          "<step><name>s%d</name><type>%s</type><copies>1</copies>%s<GUI><draw>Y</draw></GUI></step>"
              .formatted(i, parts[0], parts[1]));
      hops.append(
          i == 0
              ? ""
              : "<hop><from>s%d</from><to>s%d</to><enabled>Y</enabled></hop>".formatted(i - 1, i));
    }
    String text =
        "<transformation><info><name>%s</name><size_rowset>10000</size_rowset></info>%s<order>%s</order>%s</transformation>"
            .formatted(name, database.connectionXml("db"), hops, xml);
    return Flow.parse(name + ".ktr", text.getBytes(UTF_8));
  }

  private Path save(Flow flow) throws IOException {
    return Files.write(folder.resolve(flow.source()), flow.toBytes());
  }

  private String logOf(Flow flow, String mode) throws Exception {
    Path job = Jobs.write(folder.resolve("job.kjb"), Jobs.run("Run", save(flow)));
    LocalJob run =
        LocalJob.run(
            job,
            "FLOWOPT_MODE=" + mode,
            "FLOWOPT_EAGER=Y",
            "FLOWOPT_STORE=" + folder.resolve("store"));
    assertThat(run.succeeded()).as(run.log()).isTrue();
    return run.log();
  }

  @ParameterizedTest
  @CsvSource({
    "auto,false,true",
    "'',false,false",
    "record,false,false",
    "'',true,true",
    "record,true,true",
    "off,true,false"
  })
  void theModeAndTheMarkTurnItOn(String mode, boolean marked, boolean accelerated)
      throws Exception {
    Flow flow = flow("main", ROWS, LOOKUP);
    String log = logOf(marked ? AcceleratorMark.add(flow) : flow, mode);
    assertThat(log.contains(ACCELERATED)).as(log).isEqualTo(accelerated);
  }

  @Test
  void autoReachesAMapping() throws Exception {
    String input =
        "MappingInput <fields><field><name>k</name><type>Integer</type></field><select_unspecified>Y</select_unspecified></fields>";
    Path inner = save(flow("inner", input, LOOKUP, "MappingOutput <x/>"));
    String mapping =
        "Mapping <specification_method>filename</specification_method><filename>"
            + inner
            + "</filename><mappings><input><mapping><main_path>Y</main_path></mapping></input><output><mapping><main_path>Y</main_path></mapping></output><parameters/></mappings>";
    assertThat(logOf(flow("main", ROWS, mapping, "Dummy <x/>"), "auto")).contains(ACCELERATED);
  }

  @Test
  void autoReachesAnExecutor() throws Exception {
    String executor =
        "TransExecutor <specification_method>filename</specification_method><filename>"
            + save(flow("inner", ROWS, LOOKUP))
            + "</filename><group_size>1</group_size><parameters/>";
    assertThat(logOf(flow("main", ROWS.replace("5000", "1"), executor), "auto"))
        .contains(ACCELERATED);
  }
}
