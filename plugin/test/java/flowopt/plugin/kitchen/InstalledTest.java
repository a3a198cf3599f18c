package flowopt.plugin.kitchen;

import static flowopt.plugin.kitchen.Orders.KEPT;
import static flowopt.plugin.kitchen.Orders.PATH;
import static flowopt.plugin.kitchen.Orders.PLAN_RUNS;
import static flowopt.plugin.kitchen.Orders.ROWS;
import static flowopt.plugin.kitchen.Orders.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.plugin.Processes;
import flowopt.testing.Command;
import flowopt.testing.Jobs;
import flowopt.testing.Showcase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plugin as it is installed, under PDI's own scripts. */
class InstalledTest {
  private static final String QUICK = "PENTAHO_DI_JAVA_OPTIONS=-XX:TieredStopAtLevel=1";

  @TempDir static Path home;
  private static Site site;

  @TempDir Path folder;

  @BeforeAll
  static void install() throws Exception {
    site = Site.withPlugin(home);
    // Kettle gives a plugin's class loader its path without escapes.
    Path plugin = home.resolve(".kettle/plugins/flowopt");
    Files.move(plugin, plugin.resolveSibling("with a space"));
  }

  /** The log, and then the name of each class that was loaded. */
  private String run(String script, Object... options) throws Exception {
    Path log = folder.resolve("run.log");
    Processes.run(
        log, site.script(script, QUICK + " -verbose:class"), "-level=Basic", List.of(options));
    return Files.readString(log, ISO_8859_1);
  }

  @Test
  void offLoadsNothingButTheHookAndAStoredPlanLoadsNoPlanner() throws Exception {
    Orders orders = new Orders(folder);
    String file = "-file=" + orders.save(PATH);
    Path job = Jobs.write(folder.resolve("job.kjb"), Jobs.run("Run", folder.resolve("orders.ktr")));
    assertThat(run("pan.sh", file, "-param:OUT=off"))
        .contains("kitchen.RunHook")
        .doesNotContain("HookedRun", "flowopt.optimizer", "flowopt.rewrite", "flowopt.analysis");
    assertThat(run("pan.sh", file, "-param:FLOWOPT_MODE=auto")).contains("Made a new plan");
    assertThat(run("kitchen.sh", "-param:FLOWOPT_MODE=auto", "-file=" + job))
        .contains(PLAN_RUNS, read("slow", KEPT))
        .doesNotContain("flowopt.rewrite", "flowopt.analysis");
    assertThat(orders.output("out")).isEqualTo(orders.output("off"));
  }

  @Test
  void theSampleJobOptimizesTheTwitterFlowAndRunsTheResult() throws Exception {
    Path job = Showcase.SAMPLE.resolveSibling("twitter-optimize-and-run.kjb");
    assertThat(run("kitchen.sh", "-file=" + job, "-param:OUTPUT_DIR=" + folder))
        .contains("Same: target 'Report output' gets 72 rows", "[Run the result] (result=[true])")
        .doesNotContain("[Run the original]", read("Sentiment analysis", 2_000));
    assertThat(Files.readAllLines(folder.resolve("twitter-report.txt"))).hasSize(73);
    assertThat(folder.resolve("twitter-sentiment.html")).isNotEmptyFile();
  }

  @Test
  void cartePlansAndCanStartTheSameTransformationAgain() throws Exception {
    Orders orders = new Orders(folder);
    Path ktr = orders.save("served", orders.flow(PATH));
    try (Carte carte = new Carte(site, QUICK, "FLOWOPT_MODE=auto")) {
      carte.execute(ktr, "OUT=first");
      carte.execute(ktr, "OUT=second");
      assertThat(carte.log()).containsOnlyOnce(read("slow", ROWS)).contains(read("slow", KEPT));
      assertThat(orders.output("second")).isEqualTo(orders.output("first"));

      String id = carte.get("status", "xml=Y").replaceFirst("(?s).*<id>(.*?)</id>.*", "$1");
      for (int again = 0; again < 2; again++) {
        carte.get("startTrans", "name=served", "id=" + id, "xml=Y");
        while (!carte
            .get("transStatus", "name=served", "id=" + id, "xml=Y")
            .contains(">Finished<")) {
          Thread.sleep(100);
        }
      }
      assertThat(carte.log()).doesNotContain("afresh", "ERROR", "The original runs");
    }
  }

  @Test
  void anOptimizedFileRunsOnACarteWithoutThePlugin() throws Exception {
    Orders orders = new Orders(folder);
    Path ktr = orders.save("orders", orders.partitioned());
    Path fast = folder.resolve("fast.ktr");
    Command.run("optimize", ktr, "--estimate", "-o", fast).succeeds();
    assertThat(Flow.read(fast).step("parts").xml())
        .hasToString(Flow.read(ktr).step("parts").xml().toString());
    try (Carte carte = new Carte(Site.stock(folder.resolve("home")), QUICK)) {
      carte.execute(ktr);
      List<String> wanted = orders.partitions();
      carte.execute(fast);
      assertThat(carte.log()).contains(read("slow", KEPT));
      assertThat(orders.partitions())
          .isEqualTo(wanted)
          .allMatch(text -> text.lines().count() > KEPT / 4);
    }
  }
}
