package flowopt.bench.ordering;

import flowopt.bench.ordering.Run.Range;
import flowopt.ordering.Limit;
import flowopt.ordering.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** How large a flow {@code exact} proves, at 10 to 80% PCs. */
final class Reach {
  private static final List<Integer> PERCENTS = List.of(10, 20, 30, 40, 50, 60, 70, 80);

  private final long seed;

  Reach(long seed) {
    this.seed = seed;
  }

  void reportHundreds() {
    report(100, 100, Duration.ofSeconds(1));
    report(200, 25, Duration.ofSeconds(2));
  }

  void reportThousand() {
    report(1000, 1, Duration.ofSeconds(Limit.DEFAULT_SECONDS));
  }

  private void report(int size, int flowsForEachSetting, Duration limit) {
    Run.warmUp(List.of("exact"), 100, 40, 200);
    Table.header(
        "exact on " + size + " tasks, within " + limit.toSeconds() + " s",
        "selectivities",
        "proven",
        "of",
        "median ms",
        "slowest ms",
        "not proven at % PCs",
        "mean % saved on ro3");
    for (Range range : Range.values()) {
      List<Double> millis = new ArrayList<>();
      List<Integer> missed = new ArrayList<>();
      double saved = 0;
      for (int percent : PERCENTS) {
        for (Problem flow : Run.flows(size, percent, range, flowsForEachSetting, seed)) {
          Run run = Run.of("exact", flow, limit);
          millis.add(run.millis());
          saved += 100 * (1 - run.solution().cost() / Run.cost("ro3", flow));
          if (!run.solution().proven()) {
            missed.add(percent);
          }
        }
      }
      millis.sort(null);
      int count = millis.size();
      Table.row(
          range,
          count - missed.size(),
          count,
          millis.get(count / 2),
          millis.get(count - 1),
          missed,
          saved / count);
    }
  }
}
