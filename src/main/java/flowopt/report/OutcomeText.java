package flowopt.report;

import flowopt.advice.Advisor;
import flowopt.analysis.Assertion;
import flowopt.ktr.Names;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Trial;
import flowopt.profile.cost.Forecast;
import flowopt.rewrite.Move;
import java.util.ArrayList;
import java.util.List;

/**
 * What moved, why, and the gain, as lines of text. Other reports take their sentences from here.
 */
public final class OutcomeText {
  private OutcomeText() {}

  /** The headline, and then all that is known of the plan. */
  public static List<String> lines(Outcome outcome) {
    List<String> lines = Headline.lines(outcome);
    lines.addAll(details(outcome));
    Advisor advisor = outcome.advisor();
    advisor.hangs().forEach(hang -> lines.add(AdviceText.line(hang)));
    advisor.others().forEach(advice -> lines.add(AdviceText.line(advice)));
    return lines;
  }

  static List<String> details(Outcome outcome) {
    List<String> lines = costs(outcome);
    List<String> part = new ArrayList<>();
    for (Move move : outcome.moves()) {
      for (Move.Change change : move.changes()) {
        part.add(change.what() + ".");
        part.add("  " + Figures.sentence(change.why()));
      }
      part.addAll(notes(move));
    }
    ExplanationText.section(lines, "Changes", part);
    if (outcome.changesFlow()) {
      outcome.assumptions().forEach(assumption -> part.add(Figures.sentence(assumption)));
      ExplanationText.section(lines, "Assumed", part);
      ExplanationText.section(lines, "Gain", gain(outcome));
    }
    ExplanationText.section(lines, "Trials", trials(outcome));
    ExplanationText.section(lines, "Check", CheckText.lines(outcome));
    lines.addAll(AcceleratorText.lines(outcome));
    return lines;
  }

  static String source(Outcome outcome) {
    return "Costs come from " + outcome.optimization().source() + ".";
  }

  /** Where the costs are not those of their {@link #source}. */
  public static List<String> costs(Outcome outcome) {
    List<String> lines = warnings(outcome);
    if (!outcome.unmeasuredSteps().isEmpty()) {
      lines.add("Not run, so estimated: " + Figures.names(outcome.unmeasuredSteps()) + ".");
    }
    return lines;
  }

  /** What the user has to know even in a brief result. */
  static List<String> warnings(Outcome outcome) {
    List<String> lines = new ArrayList<>();
    List<String> supposed = new ArrayList<>();
    outcome.optimization().whatIfs().forEach(figures -> supposed.add(Names.quote(figures.step())));
    if (!supposed.isEmpty()) {
      lines.add("With your \"what if\" figures for " + Figures.names(supposed) + ".");
    }
    if (!outcome.staleSteps().isEmpty()) {
      lines.add(
          "New or changed since the profile, so estimated: "
              + Figures.names(outcome.staleSteps())
              + ".");
    }
    for (Assertion needless : outcome.needlessFacts()) {
      lines.add(
          "The fact "
              + needless.fact().id()
              + " on "
              + Names.quote(needless.step())
              + " is no longer needed.");
    }
    return lines;
  }

  /** A move's caveats, the bounds that it relies on, and its saving. */
  public static List<String> notes(Move move) {
    List<String> notes = new ArrayList<>();
    move.caveats().forEach(caveat -> notes.add(Figures.sentence(caveat)));
    for (Move.SortBound bound : move.bounds()) {
      notes.add(
          "Ties in '"
              + bound.sort()
              + "' keep their order while the original would sort at most "
              + Figures.count((double) bound.bufferRows(), "row")
              + "; it is expected to get "
              + Figures.count(bound.expectedRows(), "row")
              + ".");
    }
    if (move.savedNanos() > 0) {
      String subject = move.changes().size() > 1 ? "Together these save " : "Saves ";
      notes.add(subject + Figures.time(move.savedNanos()) + " of work.");
    }
    return notes;
  }

  public static List<String> gain(Outcome outcome) {
    Forecast before = outcome.original().forecast();
    int cores = outcome.optimization().cores();
    List<String> lines = new ArrayList<>();
    lines.add(source(outcome));
    lines.add(change("total work", before.work(), outcome.workRatio()));
    lines.add(
        change(
            "wall time on " + Figures.count(cores, "core"),
            before.wall(cores),
            outcome.wallRatio()));
    if (before.fixed() > 0) {
      lines.add(
          "Both leave out " + Figures.time(before.fixed()) + " of set-up, and Kettle's start.");
    }
    return lines;
  }

  private static String change(String what, double before, double ratio) {
    return "Predicted "
        + what
        + ": "
        + Figures.change(before, before / ratio)
        + " ("
        + Figures.ratio(ratio)
        + ")";
  }

  public static List<String> trials(Outcome outcome) {
    List<String> lines = new ArrayList<>();
    for (Trial trial : outcome.trials()) {
      String ratio = Double.isNaN(trial.ratio) ? "" : Figures.ratio(trial.ratio) + ", ";
      lines.add("Trial of " + trial.what + ": " + ratio + trial.result.words() + ".");
    }
    return lines;
  }
}
