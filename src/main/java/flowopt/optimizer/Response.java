package flowopt.optimizer;

import flowopt.RunFailedException;
import flowopt.analysis.Marks;
import flowopt.ktr.Flow;
import flowopt.profile.check.Verdict;

/** What came through the whole {@link Pipeline}, and the only source of a flow to write or run. */
public final class Response {
  private final Outcome outcome;

  Response(Outcome outcome) {
    this.outcome = outcome;
  }

  /** For reports, which a failed check is worth too. */
  public Outcome outcome() {
    return outcome;
  }

  /** False if the check found the plans to differ, or one of them failed. */
  public boolean isUsable() {
    return outcome.verdict().map(Verdict::foundNoFault).orElse(true);
  }

  /**
   * The flow to use.
   *
   * @throws RunFailedException unless {@link #isUsable}
   */
  public Flow flow() {
    outcome.verdict().filter(verdict -> !isUsable()).ifPresent(this::refuse);
    return outcome.result();
  }

  /** All marks, as they apply to the steps of {@link #flow}. */
  public Marks marks() {
    return outcome.best().analysis().marks();
  }

  private void refuse(Verdict verdict) {
    String file = outcome.original().flow().source();
    String problem = verdict.problem().orElse("");
    if (verdict.outcome() == Verdict.Outcome.FIRST_FAILS) {
      throw new RunFailedException(
          file + ": " + verdict.failure().flatMap(outcome.advisor()::explain).orElse(problem));
    }
    String mend =
        outcome.original().analysis().marks().assertions().isEmpty()
            ? "pin the moved steps with --pin, and report this as a fault of flowopt"
            : "check the facts that you asserted";
    throw new RunFailedException(
        file + ": the rewritten flow failed its check and was not used (" + problem + "); " + mend);
  }
}
