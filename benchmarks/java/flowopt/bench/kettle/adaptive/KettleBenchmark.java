package flowopt.bench.kettle.adaptive;

import flowopt.bench.adaptive.Stopwatch;
import flowopt.profile.engine.Pdi;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Times the two steps on real Kettle: {@code filter} or {@code join}, and the cases to run if not
 * all. Each case gets a JVM of its own, on PDI's class path.
 */
public final class KettleBenchmark {
  static final int ROUNDS = Integer.getInteger("rounds", 3);

  private static final List<String> FILTER_CASES =
      List.of(
          "mixed",
          "grouped",
          "integers",
          "selective",
          "single",
          "drifting",
          "lazy",
          "csv",
          "lazy-csv");
  private static final List<String> JOIN_CASES =
      List.of("4x5000", "8x5000", "16x5000", "32x5000", "4x50000", "8x50000");

  private KettleBenchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    boolean filter = args[0].equals("filter");
    Stopwatch.print(
        filter
            ? List.of(
                "case",
                "rows",
                "kept",
                "seconds",
                "times as fast as steps in series",
                "as one step")
            : List.of(
                "streams",
                "window",
                "results",
                "seconds",
                "times as fast as fixed",
                "seconds into a Dummy",
                "seconds without Kettle",
                "times as fast as fixed"));
    List<String> chosen = List.of(args).subList(1, args.length);
    for (String name : chosen.isEmpty() ? filter ? FILTER_CASES : JOIN_CASES : chosen) {
      Path jars = Pdi.require(null).home().resolve("lib");
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(List.of("-Xms1g", "-Xmx2g", "-Drounds=" + ROUNDS, "-cp"));
      command.add(System.getProperty("java.class.path") + File.pathSeparator + jars + "/*");
      command.add(KettleBenchmark.class.getPackageName() + (filter ? ".FilterCase" : ".JoinCase"));
      command.add(name);
      if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
        throw new IllegalStateException("the case " + name + " failed");
      }
    }
  }
}
