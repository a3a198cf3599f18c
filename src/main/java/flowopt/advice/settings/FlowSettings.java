package flowopt.advice.settings;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;

/** The settings of a whole transformation. */
public final class FlowSettings {
  public static final long DEFAULT_ROW_SET = 10_000;

  private FlowSettings() {}

  /** How many rows a hop holds. */
  public static long rowSetSize(Analysis analysis) {
    long forced = Numbers.of(analysis, "${KETTLE_TRANS_ROWSET_SIZE}").orElse(0);
    return forced > 0
        ? forced
        : analysis.flow().xml().number("info/size_rowset", (int) DEFAULT_ROW_SET);
  }

  /** Whether the steps run at once. On a single thread, hops hold any number of rows. */
  public static boolean hasThreads(Analysis analysis) {
    return !analysis.flow().xml().text("info/trans_type").endsWith("SingleThreaded");
  }

  /** One, unless it is known to be more. */
  public static long copiesOf(Analysis analysis, Step step) {
    return Math.max(1, Numbers.of(analysis, step.copies()).orElse(1));
  }
}
