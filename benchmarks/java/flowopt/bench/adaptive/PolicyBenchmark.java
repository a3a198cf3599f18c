package flowopt.bench.adaptive;

import flowopt.adaptive.Policy;
import flowopt.adaptive.Tuning;
import flowopt.bench.Plot;
import flowopt.bench.adaptive.Workload.Phase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares the policies by counted evaluations, so the figures are the same on every machine. Takes
 * the folder for the plots, and the names of the workloads to run if not all.
 */
public final class PolicyBenchmark {
  private static final List<Integer> ALL_SIZES = List.of(3, 5, 8, 16, 32);

  /** For the workloads that only show the limits, and have many phases to solve. */
  private static final List<Integer> FEW_SIZES = List.of(8, 32);

  /** The default policy's constants were chosen on lower seeds. */
  public static final long FIRST_SEED = 100;

  private static final int SEEDS = 10;
  private static final List<Double> PROFILE_CHANCES = List.of(0.001, 0.003, 0.03, 0.1);
  private static final int SHORT_WINDOW = 100;
  private static final int TIMELINE_SIZE = 16;
  private static final int TIMELINE_POINTS = 100;

  /** A log axis has no zero. */
  private static final double LEAST_PLOTTED = 0.1;

  private final Workload workload;
  private final boolean isCentral;
  private final List<Integer> sizes;
  private final List<Contender> contenders = new ArrayList<>(Contender.all());
  private final int plotted = contenders.size();

  /** By size, then by contender, one trace for each seed. */
  private final Map<Integer, Map<Contender, List<Trace>>> traces = new LinkedHashMap<>();

  /** By title, the mean for each size. */
  private final Map<String, double[]> yardsticks = new LinkedHashMap<>();

  private PolicyBenchmark(Workload workload) {
    this.workload = workload;
    isCentral = workload.compareTo(Workload.CORRELATED_DRIFTING) <= 0;
    sizes = isCentral ? ALL_SIZES : FEW_SIZES;
    if (workload == Workload.CORRELATED_DRIFTING) {
      for (double chance : PROFILE_CHANCES) {
        String name = "a-greedy, " + format(100 * chance) + "%, window " + SHORT_WINDOW;
        contenders.add(Contender.of(name, Policy.A_GREEDY, new Tuning(chance, SHORT_WINDOW, 0.9)));
      }
    }
  }

  public static void main(String[] args) {
    Stream<Workload> chosen =
        args.length > 1
            ? Arrays.stream(args)
                .skip(1)
                .map(name -> Workload.valueOf(name.toUpperCase(Locale.ROOT)))
            : Arrays.stream(Workload.values());
    chosen.map(PolicyBenchmark::new).forEach(benchmark -> benchmark.run(Path.of(args[0])));
  }

  private void run(Path plots) {
    for (int size : sizes) {
      Map<Contender, List<Trace>> bySeed = traces.computeIfAbsent(size, s -> new LinkedHashMap<>());
      for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
        List<Phase> phases = workload.generate(size, seed);
        double[] best = Trace.bestBlocks(phases);
        for (Contender contender : contenders) {
          bySeed
              .computeIfAbsent(contender, c -> new ArrayList<>())
              .add(Trace.run(contender, phases, best, seed));
        }
        if (!isCentral) {
          Trace auto = bySeed.get(contenders.get(0)).get((int) (seed - FIRST_SEED));
          Yardsticks.of(phases, auto).forEach((name, value) -> addYardstick(name, size, value));
        }
      }
    }
    Plot excess = table("Excess cost", "% above the best order in hindsight", mean(Trace::excess));
    Stopwatch.print(
        line(
            "auto, worst seed",
            bySize(
                contenders.get(0),
                all -> all.stream().mapToDouble(Trace::excess).max().orElseThrow())));
    yardsticks.forEach((name, means) -> Stopwatch.print(line(name, means)));
    if (isCentral) {
      String name = workload.name().toLowerCase(Locale.ROOT).replace('_', '-');
      excess.write(plots.resolve("adaptive-" + name + ".svg"));
    }
    if (workload == Workload.CORRELATED_DRIFTING) {
      table("Convergence", "% excess of the settled order", mean(Trace::settledExcess))
          .write(plots.resolve("adaptive-convergence.svg"));
      table("Overhead", "% spent on learning", mean(Trace::overhead))
          .write(plots.resolve("adaptive-overhead.svg"));
      table("Speed of adapting", "thousand rows to get within 10%", PolicyBenchmark::adapting)
          .write(plots.resolve("adaptive-speed.svg"));
      timeline().write(plots.resolve("adaptive-timeline.svg"));
    }
  }

  private void addYardstick(String name, int size, double value) {
    double[] means = yardsticks.computeIfAbsent(name, absent -> new double[sizes.size()]);
    means[sizes.indexOf(size)] += value / SEEDS;
  }

  private static ToDoubleFunction<List<Trace>> mean(ToDoubleFunction<Trace> measure) {
    return all -> all.stream().mapToDouble(measure).average().orElseThrow();
  }

  private static double adapting(List<Trace> all) {
    return all.stream().flatMapToInt(Trace::rowsToAdapt).average().orElseThrow() / 1000;
  }

  private double[] bySize(Contender contender, ToDoubleFunction<List<Trace>> measure) {
    return sizes.stream()
        .map(size -> traces.get(size).get(contender))
        .mapToDouble(measure)
        .toArray();
  }

  /** Prints the table, and returns it as a plot. */
  private Plot table(String what, String unit, ToDoubleFunction<List<Trace>> measure) {
    String title = what + ": " + workload.title;
    System.out.printf("%n%s (%s), with %s filters%n", title, unit, sizes);
    Plot plot = new Plot(title, "filters", unit, sizes).logarithmic();
    for (Contender contender : contenders) {
      double[] values = bySize(contender, measure);
      Stopwatch.print(line(contender.name(), values));
      if (contenders.indexOf(contender) < plotted) {
        plot.add(contender.name(), clipped(values));
      }
    }
    return plot;
  }

  private Plot timeline() {
    int step = Workload.ROWS / TIMELINE_POINTS;
    List<Integer> labels =
        IntStream.range(0, TIMELINE_POINTS).mapToObj(i -> i * step / 1000).toList();
    String title = TIMELINE_SIZE + " correlated filters that change every 200,000 rows";
    Plot plot = new Plot(title, "thousand rows", "% above the best order", labels).logarithmic();
    for (Contender contender : contenders.subList(0, plotted)) {
      List<Trace> all = traces.get(TIMELINE_SIZE).get(contender);
      double[] values = new double[TIMELINE_POINTS];
      Arrays.setAll(values, i -> mean(trace -> trace.excess(i * step, step)).applyAsDouble(all));
      plot.add(contender.name(), clipped(values));
    }
    return plot;
  }

  private static double[] clipped(double[] values) {
    return Arrays.stream(values).map(value -> Math.max(value, LEAST_PLOTTED)).toArray();
  }

  private static List<String> line(String name, double[] values) {
    return Stream.concat(Stream.of(name), Arrays.stream(values).mapToObj(PolicyBenchmark::format))
        .toList();
  }

  private static String format(double value) {
    return String.format(Locale.ROOT, value < 100 ? "%.1f" : "%.0f", value);
  }
}
