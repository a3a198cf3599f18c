package flowopt.loads;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.databases.Dbms;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadsTest {
  @TempDir Path folder;

  @BeforeAll
  static void needServers() {
    List.of(Dbms.POSTGRESQL, Dbms.MARIADB).forEach(Dbms::skipTestIfMissing);
  }

  /** To keep a load that differs, run {@code benchmarks/differential-loads 1 SEED}. */
  @Test
  void randomLoadsLeaveWhatStockLeaves() throws Exception {
    String report = campaign(0, "135");

    assertThat(report).containsPattern("135 loads: 13\\d same, 0 different");
  }

  /** Stock finds first one and then the other of two rows for a key, as its plan changes. */
  @Test
  void aLookupWhoseAnswerDependsOnThePlanKeepsStocksHistory() throws Exception {
    assertThat(campaign(0, "1", "301419")).contains("1 loads: 1 same");
  }

  /** In a union H2 misses a number in an index of texts, and drops the padding of a text. */
  @ParameterizedTest
  @ValueSource(strings = {"600845", "611321"})
  void aLookupThatAUnionWouldChangeKeepsStocksAnswer(String seed) throws Exception {
    assertThat(campaign(0, "1", seed)).contains("1 loads: 1 same");
  }

  @Test
  void aPlantedFaultIsCaught() throws Exception {
    String report = campaign(1, "12", "--plant", "--on=POSTGRESQL");

    assertThat(report).contains("DIFFERENT seed").containsPattern("this run: .*commit \\d");
  }

  private String campaign(int exitCode, String... args) throws Exception {
    Path report = folder.resolve("report.txt");
    List<String> all = new ArrayList<>(List.of(args));
    all.add("--keep=" + folder);
    int actual = WithPlugin.run(Redirect.to(report.toFile()), folder.resolve("log.txt"), all);
    assertThat(actual).as(Files.readString(report)).isEqualTo(exitCode);
    return Files.readString(report);
  }
}
