package flowopt.bench.kettle.loads;

import flowopt.analysis.Analysis;
import flowopt.bench.Spread;
import flowopt.databases.Dbms;
import flowopt.databases.Relay;
import flowopt.databases.TestDatabase;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Gain;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Pipeline;
import flowopt.optimizer.Request;
import flowopt.optimizer.Response;
import flowopt.optimizer.auto.Logbook;
import flowopt.plugin.Disk;
import flowopt.plugin.Processes;
import flowopt.plugin.kitchen.Site;
import flowopt.profile.Profile;
import flowopt.profile.cost.Bottleneck;
import flowopt.profile.engine.ChildEngine;
import flowopt.profile.engine.Pdi;
import flowopt.profile.sample.RunSettings;
import flowopt.profile.store.KettleHome;
import flowopt.profile.store.RecordedRun;
import flowopt.testing.Jobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Sets what {@code optimize} predicts beside what Kitchen then takes, and prints a Markdown table.
 */
@Command(
    name = "benchmarks/predictions",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description =
        "Compares the predicted bottleneck and gain of database loads with runs in Kitchen.")
public final class PredictionBenchmark implements Callable<Integer> {
  @Option(
      names = "--loads",
      split = ",",
      defaultValue = "warehouse,others",
      description = "Of: steps, warehouse, others.")
  private List<String> sets;

  @Option(names = "--rows", defaultValue = "50000")
  private int rows;

  @Option(names = "--rounds", defaultValue = "3")
  private int rounds;

  @Option(
      names = "--micros",
      defaultValue = "0",
      description = "What a relay adds to a round trip.")
  private int micros;

  @Option(
      names = "--keep",
      description = "Leaves the flows and their profiles in target/benchmarks.")
  private boolean keep;

  private Path folder;
  private Site site;

  public static void main(String[] args) {
    System.exit(new CommandLine(new PredictionBenchmark()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    folder =
        Files.createTempDirectory(
            Files.createDirectories(Path.of("target/benchmarks").toAbsolutePath()), "predictions");
    site = Site.withPlugin(folder.resolve("plugin"));
    Dbms.POSTGRESQL.installIfMissing(folder.resolve("install.log"));
    try (TestDatabase database = Dbms.POSTGRESQL.create();
        Relay relay = new Relay(database, Duration.ofNanos(micros * 1000L));
        Pipeline pipeline = new Pipeline(() -> new ChildEngine(Pdi.require(null)))) {
      PredictedLoads source =
          new PredictedLoads(
              database, micros == 0 ? database : database.behind(relay), rows, folder);
      System.out.println(
          "| Load | Named | Slowest | Before, s | In Kitchen | After, s | In Kitchen | Gain | In Kitchen | Error |\n|---|---|---|--:|--:|--:|--:|--:|--:|--:|");
      for (String set : sets) {
        compare(source.named(set), pipeline);
      }
    }
    if (!keep) {
      Disk.deleteIfExists(folder);
    }
    return 0;
  }

  /** Each load is measured on the tables as the loads before it leave them. */
  private void compare(List<PredictedLoads.Load> loads, Pipeline pipeline) throws Exception {
    List<List<RecordedRun>> stock = new ArrayList<>(List.of(inKitchen(loads, "")));
    List<Outcome> outcomes = new ArrayList<>();
    for (int i = loads.size() - 1; i >= 0; i--) {
      outcomes.add(0, optimize(loads.get(i), pipeline));
    }
    List<List<RecordedRun>> fast = new ArrayList<>(List.of(inKitchen(loads, ".optimized")));
    while (fast.size() < rounds) {
      stock.add(inKitchen(loads, ""));
      fast.add(inKitchen(loads, ".optimized"));
    }
    for (int i = 0; i < loads.size(); i++) {
      int load = i;
      print(
          loads.get(i).name(),
          outcomes.get(i),
          stock.stream().map(night -> night.get(load)).toList(),
          fast.stream().map(night -> night.get(load)).toList());
    }
  }

  private Outcome optimize(PredictedLoads.Load load, Pipeline pipeline) throws IOException {
    load.restore().run();
    Path file = folder.resolve(load.name() + ".ktr");
    // The prediction must not see the runs that it is compared with.
    RunSettings settings =
        RunSettings.DEFAULT.withParameters(
            Map.of(KettleHome.STORE, folder.resolve("none").toString()));
    Response response =
        pipeline.run(
            Request.toPlan(Optimization.of(Analysis.of(Flow.read(file))))
                .withSettings(settings)
                .measuring()
                .accelerating(true));
    Files.write(folder.resolve(load.name() + ".optimized.ktr"), response.flow().toBytes());
    Files.write(Profile.besides(file), response.outcome().optimization().profile().toBytes());
    return response.outcome();
  }

  /** One job with all loads. Recording gives the time of each transformation and of each step. */
  private List<RecordedRun> inKitchen(List<PredictedLoads.Load> loads, String suffix)
      throws Exception {
    for (int i = loads.size() - 1; i >= 0; i--) {
      loads.get(i).restore().run();
    }
    List<Path> files = new ArrayList<>();
    for (PredictedLoads.Load load : loads) {
      Path file = folder.resolve(load.name() + suffix + ".ktr");
      files.add(suffix.isEmpty() ? Files.write(file, load.flow().toBytes()) : file);
    }
    Path job =
        Jobs.write(
            folder.resolve("night.kjb"),
            files.stream()
                .map(file -> Jobs.run(file.getFileName().toString(), file))
                .toArray(Element[]::new));
    Processes.run(
        folder.resolve("kitchen" + suffix + ".log"), site.kitchen("record"), "-file=" + job);
    return files.stream()
        .map(file -> Logbook.lastRunOf(Flow.read(file), site.store()).orElseThrow())
        .toList();
  }

  private static void print(
      String name, Outcome outcome, List<RecordedRun> stock, List<RecordedRun> fast) {
    Gain gain = outcome.gain();
    double before = seconds(stock);
    double after = seconds(fast);
    String slowest =
        Collections.max(
            stock.get(0).steps.keySet(),
            Comparator.comparingLong(
                step ->
                    stock.stream()
                        .map(run -> run.steps.get(step))
                        .mapToLong(own -> own.busyNanos + own.setUpNanos)
                        .sum()));
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %s | %.2f | %.2f | %.2f | %.2f | %.2f%s | %.2f | %+.0f%% |%n",
        name,
        Bottleneck.of(outcome.original().forecast()).step().map(Step::name).orElse("none"),
        slowest,
        gain.beforeNanos() / 1e9,
        before,
        gain.afterNanos() / 1e9,
        after,
        gain.ratio(),
        gain.isSure() ? "" : "?",
        before / after,
        100 * (gain.ratio() * after / before - 1));
  }

  private static double seconds(List<RecordedRun> runs) {
    return Spread.of(runs.stream().mapToDouble(run -> run.wallNanos / 1e9)).median();
  }
}
