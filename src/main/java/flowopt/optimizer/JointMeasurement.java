package flowopt.optimizer;

import flowopt.RunFailedException;
import flowopt.analysis.Chain;
import flowopt.profile.JointCounts;
import flowopt.profile.measure.Profiler;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Probes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts which rows of a sample pass which tests, since filters are seldom independent. */
final class JointMeasurement {
  /** Each test takes a run, and a table has up to two to this power cells. */
  private static final int MAX_TESTS = 10;

  private static final Duration BUDGET = Duration.ofSeconds(4);

  private final Profiler profiler;
  private final long deadline = System.nanoTime() + BUDGET.toNanos();

  private JointMeasurement(Profiler profiler) {
    this.profiler = profiler;
  }

  /** The dearest chains come first. Tests that the budget leaves out count as independent. */
  static List<JointCounts> measure(Plan plan, Profiler profiler) {
    List<Chain> chains = new ArrayList<>(plan.analysis().chains());
    chains.removeIf(chain -> !plan.forecast().rate(chain.last()).isMeasured());
    chains.sort(
        Comparator.comparingDouble(
            chain -> -chain.steps().stream().mapToDouble(plan.forecast()::work).sum()));
    JointMeasurement measurement = new JointMeasurement(profiler);
    List<JointCounts> tables = new ArrayList<>();
    for (Chain chain : chains) {
      if (measurement.hasTime()) {
        tables.add(measurement.count(Probes.of(plan, chain, MAX_TESTS)));
      }
    }
    tables.removeIf(table -> table.tests().size() < 2);
    return tables;
  }

  private boolean hasTime() {
    return System.nanoTime() - deadline < 0;
  }

  private JointCounts count(List<Probes.Probe> probes) {
    List<String> labels = new ArrayList<>();
    List<BitSet> passing = new ArrayList<>();
    BitSet all = new BitSet();
    for (Probes.Probe probe : probes) {
      Map<String, BitSet> rows = hasTime() ? run(probe) : new HashMap<>();
      if (rows.containsKey(probe.passing)) {
        labels.add(probe.label);
        passing.add(rows.get(probe.passing));
        all.or(rows.getOrDefault(probe.all, all));
      }
    }
    Map<Long, Long> counts = new HashMap<>();
    for (int row = all.nextSetBit(0); row >= 0; row = all.nextSetBit(row + 1)) {
      long mask = 0;
      for (int test = 0; test < passing.size(); test++) {
        mask |= passing.get(test).get(row) ? 1L << test : 0;
      }
      counts.merge(mask, 1L, Long::sum);
    }
    return new JointCounts(labels, counts);
  }

  private Map<String, BitSet> run(Probes.Probe probe) {
    try {
      return profiler.probe(probe.flow, Arrays.asList(probe.all, probe.passing), Probes.ROW);
    } catch (RunFailedException e) {
      // A step wrongly asserted never to fail. If the plan relies on that, its check will say so.
      return new HashMap<>();
    }
  }
}
