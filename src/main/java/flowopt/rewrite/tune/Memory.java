package flowopt.rewrite.tune;

import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import java.util.Optional;

/** A step that keeps more in memory than before could fail where the original did not. */
final class Memory {
  /** At about 100 bytes a value, a twentieth of the heap that Pan starts with. */
  private static final double SAFE_VALUES = 1_000_000;

  private Memory() {}

  /** Only counted rows are trusted: a guess of a source's size proves nothing. */
  private static boolean isSmall(Plan plan, Step counted, double rows, int fields) {
    return plan.forecast().rate(counted).isMeasured() && rows * fields <= SAFE_VALUES;
  }

  static Optional<Hold> objection(
      Plan plan, Step step, Step counted, double rows, int fields, String held) {
    return isSmall(plan, counted, rows, fields)
        ? Optional.empty()
        : Tuning.unless(
            plan.analysis(), step, Fact.FITS_IN_MEMORY, held + " may not fit in memory");
  }
}
