package flowopt.bench.kettle;

import flowopt.analysis.Analysis;
import flowopt.plugin.engine.StepSamples;
import flowopt.profile.RunnableFlow;
import flowopt.profile.StepTimes;
import flowopt.profile.engine.ChildEngine;
import flowopt.profile.engine.Engine;
import flowopt.profile.engine.Pdi;
import flowopt.profile.measure.Profiler;
import flowopt.profile.run.Scratch;
import flowopt.profile.sample.RunSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Measures the table of costs by step type. {@code benchmarks/step-costs} runs it. */
public final class StepCostTable {
  /** The cost model scales a sort's cost from this size. */
  private static final int ROWS = 100_000;

  private static final Duration REPEAT_TIME = Duration.ofMillis(500);

  private static final String METHOD =
      """
      # Microseconds of CPU a row, by step type. Written by benchmarks/step-costs.
      # Each step does one usual job (see StepSamples) on 100,000 rows of four Integers and two
      # Strings, or 10,000 for a Data grid. The profiler runs it alone on a warm JVM and takes the
      # thread's CPU time, as the mean of the fastest passes. A row is a main input row or, of a
      # source, an output row. Databases are H2 in memory, so no network wait is counted; lookups
      # see 1,000 distinct keys. Groups have ten rows. The sort has a random Integer key.
      # Measured with %s, Java %s, %s %s, %d cores.
      """;

  private StepCostTable() {}

  /** Takes the file to write. */
  public static void main(String[] args) throws IOException {
    Pdi pdi = Pdi.require(null);
    RunSettings settings =
        RunSettings.DEFAULT
            .withSample(ROWS)
            .withRepeatTime(REPEAT_TIME)
            .withAllowedSteps(List.of(StepSamples.STEP));
    Map<String, String> lines = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Path folder = Files.createTempDirectory("step-costs");
    try (Engine engine = new ChildEngine(pdi)) {
      Map<String, RunnableFlow> samples = StepSamples.create(engine, folder, ROWS);
      Profiler profiler = new Profiler(engine, settings);
      // Otherwise the first types would pay for compiling the code that all steps share.
      profiler.profile(samples.get("Dummy").analysis());
      samples.forEach((id, flow) -> lines.put(id, measure(profiler, id, flow.analysis())));
    } finally {
      Scratch.delete(folder.toFile());
    }
    Files.writeString(Path.of(args[0]), method(pdi) + String.join("\n", lines.values()) + "\n");
  }

  private static String measure(Profiler profiler, String id, Analysis flow) {
    StepTimes times =
        profiler.profile(flow).of(flow.flow().step(StepSamples.STEP)).orElseThrow().times();
    if (times.sampleRows() == 0) {
      throw new IllegalStateException(id + ": no rows were timed");
    }
    String line = String.format(Locale.ROOT, "%s\t%.3f", id, times.cpuNanosPerRow() / 1_000);
    System.err.printf(Locale.ROOT, "%s\t(spread %.0f%%)%n", line, 100 * times.noise());
    return line;
  }

  private static String method(Pdi pdi) throws IOException {
    try (var jars = Files.newDirectoryStream(pdi.home().resolve("lib"), "kettle-engine*.jar")) {
      return METHOD.formatted(
          jars.iterator().next().getFileName().toString().replace(".jar", ""),
          Runtime.version().feature(),
          System.getProperty("os.name"),
          System.getProperty("os.arch"),
          Runtime.getRuntime().availableProcessors());
    }
  }
}
