package flowopt.plugin.engine;

import static flowopt.plugin.engine.RealKettle.ENGINE;
import static flowopt.plugin.engine.RealKettle.ONE_PASS;
import static flowopt.plugin.engine.RealKettle.lines;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import flowopt.analysis.Analysis;
import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import flowopt.profile.Profile;
import flowopt.profile.RunnableFlow;
import flowopt.profile.StepRows;
import flowopt.profile.engine.ChildEngine;
import flowopt.profile.engine.Engine;
import flowopt.profile.engine.Pdi;
import flowopt.profile.measure.Profiler;
import flowopt.testing.Steps;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sample stands for its whole source and fits in memory, and a failure names its cause. */
class FairSampleTest {
  @TempDir Path folder;

  private static double passing(RunnableFlow source, int sample) {
    Analysis flow =
        source
            .filter("late", "id >= 8")
            .step("end", "Dummy", "")
            .hops("in > late > end")
            .analysis();
    Profile profile = new Profiler(ENGINE, ONE_PASS.withSample(sample)).profile(flow);
    StepRows rows = profile.of(flow.flow().step("late")).orElseThrow().rows();
    assertThat(profile.remarks()).isEmpty();
    return rows.written() / rows.in();
  }

  /** The longer file is read in parts. */
  @ParameterizedTest
  @ValueSource(ints = {30_000, 300_000})
  void aSortedFileDoesNotMislead(int rows) throws IOException {
    Path csv = lines(folder.resolve("in.csv"), rows, i -> "" + i * 10 / rows);

    assertThat(passing(new RunnableFlow().csv("in", csv, "id:Integer"), 1000))
        .isCloseTo(0.2, within(0.02));
  }

  @Test
  void aFileThatIsReadInPartsLosesNoByte() throws IOException {
    Path csv = lines(folder.resolve("in.csv"), 250_000, i -> "x".repeat(99) + ";8");
    Analysis flow =
        new RunnableFlow()
            .csv("in", csv, "text:String id:Integer")
            .script("count", "if (text.length != 99) throw 'a byte is lost';")
            .hops("in > count")
            .analysis();

    Profile profile =
        new Profiler(ENGINE, ONE_PASS.withSample(100_000).withAllowedSteps(List.of("count")))
            .profile(flow);

    assertThat(profile.remarks()).isEmpty();
    assertThat(profile.of(flow.flow().step("count")).orElseThrow().rows().written())
        .isCloseTo(250_000, within(5_000.0));
  }

  @Test
  void aSortedTableDoesNotMislead() {
    try (TestDatabase database = Dbms.POSTGRESQL.create()) {
      RunnableFlow table =
          new RunnableFlow()
              .xml(database.connectionXml("db"))
              .query("in", "SELECT n / 5000 id FROM generate_series(0, 49999) n");

      assertThat(passing(table, 300)).isCloseTo(0.2, within(0.02));
    }
  }

  @Test
  void longTextsShrinkTheSample() {
    Analysis flow =
        new RunnableFlow()
            .step(
                "in",
                "RowGenerator",
                tags("limit=100000")
                    + "<fields>"
                    + each(
                        "field",
                        "name=doc, type=String, length=-1, precision=-1, nullif="
                            + "x".repeat(100_000))
                    + "</fields>")
            .step("end", "Dummy", "")
            .hops("in > end")
            .analysis();

    assertThat(new Profiler(ENGINE, ONE_PASS).profile(flow).sample().orElseThrow())
        .isBetween(1_000L, 5_000L);
  }

  /** For a Generic connection Kettle sets no fetch size, so the driver would load every row. */
  @Test
  void aTableThatIsLargerThanTheHeapIsMeasured() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.put("PENTAHO_DI_JAVA_OPTIONS", "-Xmx160m");
    try (TestDatabase database = Dbms.POSTGRESQL.create();
        Engine small = new ChildEngine(Pdi.require(null), environment)) {
      Map<String, String> generic =
          Map.of("CUSTOM_DRIVER_CLASS", "org.postgresql.Driver", "CUSTOM_URL", database.url());
      Analysis flow =
          new RunnableFlow()
              .xml(database.connectionXml("db", generic).replace(">POSTGRESQL<", ">GENERIC<"))
              .query("in", "SELECT repeat('x', 4000) body FROM generate_series(1, 60000)")
              .step("end", "Dummy", "")
              .hops("in > end")
              .analysis();

      Profile profile = new Profiler(small, ONE_PASS).profile(flow);

      assertThat(profile.sample().orElseThrow()).isLessThan(10_000);
      assertThat(profile.of(flow.flow().step("end")).orElseThrow().rows().in())
          .isCloseTo(60_000, within(1.0));
    }
  }

  @Test
  void aDatabaseThatDoesNotAnswerIsBlamed() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 9, InetAddress.getLoopbackAddress())) {
      TestDatabase stalled =
          new TestDatabase(Dbms.MARIADB, silent.getLocalPort(), "db", "", Map.of());
      Analysis flow =
          new RunnableFlow()
              .xml(stalled.connectionXml("db"))
              .grid("in", "id:Integer", "1")
              .add(Steps.dbLookup("find", "t", "id", "name"))
              .hops("in > find")
              .analysis();
      Profiler profiler = new Profiler(ENGINE, ONE_PASS.withTimeLimit(Duration.ofSeconds(4)));

      assertThatThrownBy(() -> profiler.profile(flow))
          .hasMessageContaining("step 'find' was still waiting for an answer from its database");
    }
  }
}
