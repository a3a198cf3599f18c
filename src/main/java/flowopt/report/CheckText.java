package flowopt.report;

import flowopt.ktr.Names;
import flowopt.optimizer.Outcome;
import flowopt.profile.check.Verdict;
import java.util.ArrayList;
import java.util.List;

/** What the check of an outcome found, failures and timings included. */
public final class CheckText {
  private CheckText() {}

  /** None if there was no check. */
  public static List<String> lines(Outcome outcome) {
    List<String> lines = new ArrayList<>();
    Verdict verdict = outcome.verdict().orElse(null);
    if (verdict == null) {
      return lines;
    }
    if (verdict.failure().isPresent()) {
      lines.add(failure(verdict));
      return lines;
    }
    lines.addAll(VerdictReport.lines(verdict));
    verdict.rounds().ifPresent(rounds -> lines.add(VerdictReport.speed("The plan", rounds)));
    return lines;
  }

  private static String failure(Verdict verdict) {
    boolean first = verdict.outcome() == Verdict.Outcome.FIRST_FAILS;
    return (first ? "The original" : "The plan") + " failed: " + verdict.failure().get() + ".";
  }

  static String inOneLine(Outcome outcome) {
    Verdict verdict = outcome.verdict().orElse(null);
    if (verdict == null) {
      return outcome.changesFlow()
          ? "Not checked by a run: only the analysis says that the output stays the same."
          : "There is no changed step to check.";
    }
    if (verdict.failure().isPresent()) {
      return failure(verdict);
    }
    if (!verdict.foundNoFault()) {
      return "The output differs: " + verdict.problem().orElse("") + ".";
    }
    return verdict.outcome() == Verdict.Outcome.SAME ? same(verdict) : uncompared(verdict);
  }

  private static String uncompared(Verdict verdict) {
    if (verdict.unchecked().isEmpty()) {
      return "Unchecked: the flow has no target whose rows could be compared.";
    }
    List<String> targets = new ArrayList<>();
    verdict.unchecked().keySet().forEach(target -> targets.add(Names.quote(target)));
    return "Unchecked: the rows of "
        + Figures.names(targets)
        + " could not be compared."
        + (verdict.matches().isEmpty() ? "" : " The other targets get the same rows.");
  }

  private static String same(Verdict verdict) {
    List<Verdict.Match> matches = verdict.matches();
    long leftOut = matches.stream().mapToLong(match -> match.leftOut().size()).sum();
    return (verdict.sampled().isEmpty() ? "Checked on all input: " : "Checked on a sample: ")
        + (matches.size() == 1
            ? Names.quote(matches.get(0).target()) + " gets"
            : "all " + matches.size() + " targets get")
        + " the same "
        + Figures.count((double) matches.stream().mapToLong(Verdict.Match::rows).sum(), "row")
        + (matches.stream().allMatch(Verdict.Match::inOrder) ? ", in the same order" : "")
        + (leftOut == 0
            ? "."
            : ", but for " + Figures.count((double) leftOut, "field") + " from clock or chance.");
  }
}
