package flowopt.report;

import flowopt.optimizer.Outcome;
import flowopt.profile.check.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** What the check of an outcome found, failures and timings included. */
public final class CheckText {
  private CheckText() {}

  public static List<String> lines(Outcome outcome) {
    Verdict verdict = outcome.verdict().orElse(null);
    List<String> lines = new ArrayList<>();
    if (verdict != null && verdict.failure().isPresent()) {
      boolean first = verdict.outcome() == Verdict.Outcome.FIRST_FAILS;
      lines.add(
          (first ? "The original" : "The plan") + " failed: " + verdict.failure().get() + ".");
      return lines;
    }
    lines.addAll(OutcomeText.check(outcome));
    if (verdict != null && verdict.rounds().isPresent()) {
      lines.add(
          "Measured wall time on the checked input, without the targets: "
              + Figures.time((double) verdict.first().wall().toNanos())
              + " -> "
              + Figures.time((double) verdict.second().wall().toNanos())
              + " ("
              + Figures.ratio(speedUp(outcome).orElse(1))
              + ")");
      lines.add(VerdictReport.speed("The plan", verdict.rounds().get()));
    }
    return lines;
  }

  /** Empty unless the check timed both plans. */
  public static OptionalDouble speedUp(Outcome outcome) {
    Verdict verdict = outcome.verdict().orElse(null);
    if (verdict == null || !verdict.rounds().isPresent() || verdict.second().wall().isZero()) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(
        (double) verdict.first().wall().toNanos() / verdict.second().wall().toNanos());
  }

  /** Two to four words. */
  public static String inBrief(Outcome outcome) {
    Verdict verdict = outcome.verdict().orElse(null);
    if (verdict == null) {
      return "Not checked";
    }
    if (!verdict.foundNoFault()) {
      return verdict.outcome() == Verdict.Outcome.DIFFERS ? "Output differs" : "A run failed";
    }
    if (verdict.matches().isEmpty()) {
      return "Nothing compared";
    }
    if (!verdict.unchecked().isEmpty()) {
      return "Partly checked";
    }
    return verdict.sampled().isEmpty() ? "Same output" : "Same on a sample";
  }
}
