package flowopt.bench.adaptive;

import flowopt.adaptive.Adaptivity;
import flowopt.adaptive.Pipeline;
import flowopt.adaptive.Policy;
import flowopt.adaptive.Tuning;
import flowopt.bench.Spread;
import flowopt.bench.adaptive.Workload.Phase;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What counting evaluations cannot show: the real time that the policies' own code takes. */
public final class OverheadBenchmark {
  private static final int SIZE = 8;
  private static final int POOL = 1 << 12;
  private static final int WORD_LENGTH = 12;
  private static final int BATCHES = 5;
  private static final int PASSES_PER_BATCH = 50;

  /** The default policy does its work in rarer and larger lumps. */
  private static final int AUTO_PASSES_PER_BATCH = 1000;

  private static final int BOOKKEEPING_SEEDS = 3;

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final String[][] rows = new String[POOL][];
  private final List<Predicate<String>> tests = new ArrayList<>();
  private long passed;

  /** Eight tests on words of random digits. Each drops the tenth that start with 0. */
  private OverheadBenchmark(int patterns) {
    for (int filter = 0; filter < SIZE; filter++) {
      Matcher matcher = Pattern.compile("[1-9]\\d+").matcher("");
      tests.add(
          filter >= SIZE - patterns
              ? word -> matcher.reset(word).matches()
              : word -> word.compareTo("1") >= 0);
    }
    SplittableRandom random = new SplittableRandom(1);
    Arrays.setAll(
        rows,
        row ->
            Stream.generate(() -> Long.toString(random.nextLong(1L << 62, Long.MAX_VALUE)))
                .map(digits -> digits.substring(digits.length() - WORD_LENGTH))
                .limit(tests.size())
                .toArray(String[]::new));
  }

  public static void main(String[] args) {
    System.out.println(
        "Steady stream, 8 filters: % above a pipeline that is fixed in the same order");
    Stopwatch.print(
        Stream.concat(Stream.of("filters", "ns a row", "auto, starting"), Stream.of(Policy.ids()))
            .toList());
    new OverheadBenchmark(SIZE).steady("8 patterns");
    new OverheadBenchmark(3).steady("3 patterns, 5 comparisons");
    new OverheadBenchmark(0).steady("8 comparisons");
    if (args.length > 0 && args[0].equals("steady")) {
      return;
    }
    System.out.println("\nCorrelated, drifting streams: real time in auto's own code");
    for (int size : new int[] {8, 32}) {
      bookkeeping(size);
    }
  }

  /** Takes its filters through a table, so that two pipelines share their compiled code. */
  private Pipeline<String[]> pipeline(Policy policy, int[] table) {
    return new Pipeline<>(
        SIZE,
        (filter, row) -> tests.get(table[filter]).test(row[table[filter]]),
        new Adaptivity(policy, Tuning.DEFAULT, System::nanoTime, 1));
  }

  private void steady(String title) {
    List<Object> cells = new ArrayList<>(List.of(title));
    for (Policy policy : Policy.values()) {
      Pipeline<String[]> pipeline = pipeline(policy, IntStream.range(0, SIZE).toArray());
      int[] order = new int[SIZE];
      Pipeline<String[]> fixed = pipeline(Policy.FIXED, order);
      List<DoubleSupplier> variants =
          List.of(
              () -> through(pipeline),
              () -> {
                // The same order, or the layout of the rows in memory would count as overhead.
                System.arraycopy(pipeline.order(), 0, order, 0, SIZE);
                return through(fixed);
              });
      int passes = policy == Policy.AUTO ? AUTO_PASSES_PER_BATCH : PASSES_PER_BATCH;
      double starting = percentAbove(Stopwatch.of(passes, variants));
      double[] percents = new double[BATCHES];
      double fixedSeconds = 0;
      for (int batch = 0; batch < BATCHES; batch++) {
        double[][] seconds = Stopwatch.of(passes, variants);
        fixedSeconds = Arrays.stream(seconds[1]).sum();
        percents[batch] = percentAbove(seconds);
      }
      if (policy == Policy.AUTO) {
        cells.add(Math.round(fixedSeconds * 1e9 / passes / POOL));
        cells.add(Math.round(starting));
      }
      cells.add(Spread.of(percents));
    }
    Stopwatch.print(cells);
  }

  /** Totals and not medians, or the rare pass that solves the order would not count. */
  private static double percentAbove(double[][] seconds) {
    return 100 * (Arrays.stream(seconds[0]).sum() / Arrays.stream(seconds[1]).sum() - 1);
  }

  /** In seconds of this thread's own time, since one pause would outweigh all that is measured. */
  private double through(Pipeline<String[]> pipeline) {
    long start = THREADS.getCurrentThreadCpuTime();
    for (String[] row : rows) {
      passed += pipeline.passes(row) ? 1 : 0;
    }
    return (THREADS.getCurrentThreadCpuTime() - start) / 1e9;
  }

  /**
   * Counted filters take next to no real time, so what is left over a bare replay is the policy.
   */
  private static void bookkeeping(int size) {
    Contender auto = Contender.all().get(0);
    double[] shares = new double[BOOKKEEPING_SEEDS];
    for (int seed = 0; seed < shares.length; seed++) {
      List<Phase> phases =
          Workload.CORRELATED_DRIFTING.generate(size, PolicyBenchmark.FIRST_SEED + seed);
      double[] best = Trace.bestBlocks(phases);
      double[][] seconds =
          Stopwatch.of(
              BATCHES,
              List.of(
                  () -> Stopwatch.seconds(() -> Trace.run(auto, phases, best, 1)),
                  () -> Stopwatch.seconds(() -> Trace.run(replay(phases), phases, best, 1))));
      double own = Spread.of(seconds[0]).median() - Spread.of(seconds[1]).median();
      shares[seed] = 100 * own * 1e9 / Arrays.stream(best).sum();
    }
    System.out.printf(Locale.ROOT, "%d filters: %s %% of the best cost%n", size, Spread.of(shares));
  }

  private static Contender replay(List<Phase> phases) {
    int[][] orders = phases.stream().map(Phase::best).toArray(int[][]::new);
    int length = Workload.ROWS / orders.length;
    return new Contender(
        "hindsight",
        (filters, seed) ->
            new Runnable() {
              private int row;

              @Override
              public void run() {
                for (int filter : orders[row++ / length]) {
                  if (!filters.passes(filter)) {
                    break;
                  }
                }
              }
            });
  }
}
