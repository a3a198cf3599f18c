package flowopt.bench.adaptive;

import java.util.List;
import java.util.function.DoubleSupplier;

/** Interleaved measurements. */
public final class Stopwatch {
  private Stopwatch() {}

  /**
   * Each variant's result in each round. Who goes first rotates, and a round to warm up is lost.
   */
  public static double[][] of(int rounds, List<DoubleSupplier> variants) {
    double[][] results = new double[variants.size()][rounds];
    for (int round = -1; round < rounds; round++) {
      for (int turn = 0; turn < variants.size(); turn++) {
        int variant = Math.floorMod(round + turn, variants.size());
        results[variant][Math.max(0, round)] = variants.get(variant).getAsDouble();
      }
    }
    return results;
  }

  public static double seconds(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  /** Prints a line of a Markdown table. */
  public static void print(List<?> cells) {
    System.out.println(
        "| " + String.join(" | ", cells.stream().map(String::valueOf).toList()) + " |");
  }
}
