package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.FlowSettings;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import java.util.List;

/** The hops ahead of the slowest step all fill up, so their size is paid for in memory. */
final class HugeRowSets implements Rule {
  /** Some hundreds of megabytes. */
  private static final long TOO_MANY_ROWS = 1_000_000;

  @Override
  public List<Advice> at(Subject subject, Step step) {
    long size = FlowSettings.rowSetSize(subject.analysis);
    List<Hop> hops = subject.flow.hops();
    // It is about the whole flow, so it is said once. Where rows have to wait, the size has a
    // reason.
    if (size <= 10 * FlowSettings.DEFAULT_ROW_SET
        || hops.isEmpty()
        || !step.equals(hops.get(0).from())
        || hops.stream().anyMatch(subject.analysis.waits()::isTight)) {
      return emptyList();
    }
    double held = 0;
    for (Hop hop : hops) {
      held +=
          Math.min(
              (double) size,
              subject.isCounted(hop) ? subject.forecast.rows(hop) : subject.statedRows(hop.from()));
    }
    if (held < TOO_MANY_ROWS) {
      return emptyList();
    }
    return singletonList(
        new Advice(
            "huge-row-sets",
            Advice.Kind.MEMORY,
            "",
            "Each hop holds "
                + Words.rows((double) size)
                + ", so up to "
                + Words.rows(held)
                + " wait in memory ahead of a slow step.",
            "Set \"Nr of rows in rowset\" to "
                + FlowSettings.DEFAULT_ROW_SET
                + " in the transformation's properties."));
  }
}
