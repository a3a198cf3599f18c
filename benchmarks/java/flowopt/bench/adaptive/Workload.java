package flowopt.bench.adaptive;

import flowopt.adaptive.Hindsight;
import flowopt.adaptive.RowSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The kinds of stream on which policies are compared. Each has a million rows. */
enum Workload {
  INDEPENDENT("independent", 1),
  CORRELATED("correlated", 1),
  DRIFTING("independent, drifting", 5),
  CORRELATED_DRIFTING("correlated, drifting", 5),
  FAST("correlated, a change every 20,000 rows", 50),
  GRADUAL("correlated, drifting gradually", 20),
  COSTS("correlated, only the costs change", 5);

  static final int ROWS = 1_000_000;

  /** Gradual drift takes this many phases to get from one source to the next. */
  private static final int FADE_PHASES = 5;

  final String title;
  private final int phases;

  /** A stretch of rows from one source, and the order that was best for it. */
  record Phase(long[] rows, double[] costs, int[] best) {}

  Workload(String title, int phases) {
    this.title = title;
    this.phases = phases;
  }

  List<Phase> generate(int filters, long seed) {
    SplittableRandom random = new SplittableRandom(seed * 1000 + filters);
    boolean correlated = this != INDEPENDENT && this != DRIFTING;
    double[] costs = RowSource.costs(filters, random);
    RowSource source = new RowSource(filters, correlated, random);
    RowSource coming = new RowSource(filters, correlated, random);
    List<Phase> result = new ArrayList<>();
    for (int phase = 0; phase < phases; phase++) {
      long[] rows =
          this == GRADUAL
              ? fading(source, coming, phase % FADE_PHASES, random)
              : source.rows(ROWS / phases, random);
      result.add(new Phase(rows, costs, Hindsight.bestOrder(rows, costs)));
      if (this == COSTS) {
        costs = RowSource.costs(filters, random);
      } else if (this != GRADUAL || (phase + 1) % FADE_PHASES == 0) {
        source = coming;
        coming = new RowSource(filters, correlated, random);
      }
    }
    return result;
  }

  private long[] fading(RowSource from, RowSource to, int stage, SplittableRandom random) {
    long[] rows = new long[ROWS / phases];
    Arrays.setAll(
        rows,
        i -> {
          double progress = (stage + (double) i / rows.length) / FADE_PHASES;
          return (random.nextDouble() < progress ? to : from).next(random);
        });
    return rows;
  }
}
