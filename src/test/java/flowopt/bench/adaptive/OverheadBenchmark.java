package flowopt.bench.adaptive;

import flowopt.adaptive.Adaptivity;
import flowopt.adaptive.Filters;
import flowopt.adaptive.Pipeline;
import flowopt.adaptive.Policy;
import flowopt.adaptive.Tuning;
import flowopt.bench.adaptive.Workload.Phase;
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
  private static final int POOL = 1 << 15;
  private static final int WORD_LENGTH = 12;
  private static final int BATCHES = 5;
  private static final int PASSES_PER_BATCH = 40;
  private static final int PASSES_TO_SETTLE = 60;
  private static final int BOOKKEEPING_SEEDS = 3;

  private final String[][] rows = new String[POOL][];
  private final List<Predicate<String>> tests = new ArrayList<>();
  private final Filters<String[]> filters = (filter, row) -> tests.get(filter).test(row[filter]);
  private long passed;

  /** Eight tests on words of random digits. Each passes those that start with the limit or more. */
  private OverheadBenchmark(int limit, int patterns) {
    for (int filter = 0; filter < SIZE; filter++) {
      Matcher matcher = Pattern.compile("[" + limit + "-9]\\d+").matcher("");
      String least = Integer.toString(limit);
      tests.add(
          filter >= SIZE - patterns
              ? word -> matcher.reset(word).matches()
              : word -> word.compareTo(least) >= 0);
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
    System.out.println("Steady stream, 8 filters: % above a bare loop in the best order");
    Rounds.print(Stream.concat(Stream.of("filters", "ns a row"), Stream.of(Policy.ids())).toList());
    new OverheadBenchmark(1, 3).steady("3 patterns, 5 comparisons, each passes 90%");
    new OverheadBenchmark(5, 3).steady("3 patterns, 5 comparisons, each passes 50%");
    new OverheadBenchmark(1, 0).steady("8 comparisons, each passes 90%");
    System.out.println("\nCorrelated, drifting streams: real time in auto's own code");
    for (int size : new int[] {8, 32}) {
      bookkeeping(size);
    }
  }

  private void steady(String title) {
    // The comparisons come first. They are alike, and far cheaper than the patterns.
    int[] best = IntStream.range(0, tests.size()).toArray();
    List<DoubleSupplier> variants = new ArrayList<>();
    variants.add(() -> Rounds.seconds(() -> bare(best)));
    for (Policy policy : Policy.values()) {
      Adaptivity adaptivity = new Adaptivity(policy, Tuning.DEFAULT, System::nanoTime, 1);
      Pipeline<String[]> pipeline = new Pipeline<>(best.length, filters, adaptivity);
      variants.add(() -> Rounds.seconds(() -> through(pipeline)));
    }
    Rounds.of(PASSES_TO_SETTLE, variants);
    // Totals and not medians of passes, or the rare pass that solves the order would not count.
    double[][] totals = new double[variants.size()][BATCHES];
    for (int batch = 0; batch < BATCHES; batch++) {
      double[][] passes = Rounds.of(PASSES_PER_BATCH, variants);
      for (int variant = 0; variant < passes.length; variant++) {
        totals[variant][batch] = Arrays.stream(passes[variant]).sum();
      }
    }
    double nanos = Spread.of(totals[0]).median() * 1e9 / PASSES_PER_BATCH / POOL;
    List<Object> cells = new ArrayList<>(List.of(title, Math.round(nanos)));
    for (int variant = 1; variant < totals.length; variant++) {
      Spread ratio = Spread.ofRatios(totals[variant], totals[0]);
      cells.add(
          new Spread(
              100 * (ratio.median() - 1), 100 * (ratio.least() - 1), 100 * (ratio.most() - 1)));
    }
    Rounds.print(cells);
  }

  private void bare(int[] order) {
    for (String[] row : rows) {
      int position = 0;
      while (position < order.length && filters.passes(order[position], row)) {
        position++;
      }
      passed += position == order.length ? 1 : 0;
    }
  }

  private void through(Pipeline<String[]> pipeline) {
    for (String[] row : rows) {
      passed += pipeline.passes(row) ? 1 : 0;
    }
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
          Rounds.of(
              BATCHES,
              List.of(
                  () -> Rounds.seconds(() -> Trace.run(auto, phases, best, 1)),
                  () -> Rounds.seconds(() -> Trace.run(replay(phases), phases, best, 1))));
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
