package flowopt.report;

import flowopt.analysis.Assertion;
import flowopt.ktr.Names;
import flowopt.optimizer.Offer;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Trial;
import flowopt.profile.check.Verdict;
import flowopt.profile.cost.Forecast;
import flowopt.rewrite.Move;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What moved, why, and the gain, as lines of text. Other reports take their sentences from here.
 */
public final class OutcomeText {
  private OutcomeText() {}

  public static List<String> lines(Outcome outcome) {
    List<String> lines = plan(outcome);
    lines.addAll(AcceleratorText.lines(outcome));
    return lines;
  }

  static List<String> plan(Outcome outcome) {
    // What a check could not see must not be lost below the moves.
    boolean uncompared =
        outcome.verdict().filter(found -> found.outcome() == Verdict.Outcome.UNCHECKED).isPresent();
    List<String> lines = new ArrayList<>(uncompared ? check(outcome) : Collections.emptyList());
    lines.addAll(costs(outcome));
    if (!outcome.changesFlow()) {
      lines.add(
          (outcome.changesMark() ? "No step changes" : "Nothing to gain")
              + ": no safe change saves more than 2% of the work, or than the noise.");
      lines.addAll(trials(outcome));
      return lines;
    }
    for (Move move : outcome.moves()) {
      lines.add("");
      for (Move.Change change : move.changes()) {
        lines.add("* " + change.what() + ":");
        lines.add("    " + change.why() + ".");
      }
      notes(move).forEach(note -> lines.add("  " + note));
    }
    lines.add("");
    lines.addAll(gain(outcome));
    outcome.assumptions().forEach(assumption -> lines.add("Assumed: " + assumption + "."));
    lines.addAll(uncompared ? Collections.emptyList() : check(outcome));
    return lines;
  }

  public static List<String> costs(Outcome outcome) {
    List<String> lines = new ArrayList<>();
    lines.add("Costs come from " + outcome.optimization().source() + ".");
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
    if (!outcome.unmeasuredSteps().isEmpty()) {
      lines.add("Not run, so estimated: " + Figures.names(outcome.unmeasuredSteps()) + ".");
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
      notes.add("Saves " + Figures.time(move.savedNanos()) + " of work.");
    }
    return notes;
  }

  public static List<String> gain(Outcome outcome) {
    Forecast before = outcome.original().forecast();
    int cores = outcome.optimization().cores();
    List<String> lines = new ArrayList<>();
    lines.addAll(trials(outcome));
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
        + Figures.time(before)
        + " -> "
        + Figures.time(before / ratio)
        + " ("
        + Figures.ratio(ratio)
        + ")";
  }

  public static List<String> check(Outcome outcome) {
    return outcome
        .verdict()
        .map(VerdictReport::lines)
        .orElse(
            Collections.singletonList(
                "Not run, so not checked; 'flowopt verify' compares the two files."));
  }

  public static List<String> trials(Outcome outcome) {
    List<String> lines = new ArrayList<>();
    for (Trial trial : outcome.trials()) {
      String ratio = Double.isNaN(trial.ratio) ? "" : Figures.ratio(trial.ratio) + ", ";
      lines.add("Trial of " + trial.what + ": " + ratio + trial.result.words() + ".");
    }
    return lines;
  }

  public static String offer(Offer offer) {
    List<String> facts = new ArrayList<>();
    List<String> options = new ArrayList<>();
    for (Assertion assertion : offer.assertions) {
      facts.add("of '" + assertion.step() + "', " + assertion.fact().meaning());
      options.add("--assume " + forShell(assertion.toString()));
    }
    return Figures.ratio(offer.ratio)
        + (offer.measured ? " faster on the sample with " : " less work predicted with ")
        + offer.what
        + ", if, "
        + String.join("; ", facts)
        + ": "
        + String.join(" ", options);
  }

  /** Users paste this into a shell, where a step's name must stay text. */
  private static String forShell(String argument) {
    return "'" + argument.replace("'", "'\\''") + "'";
  }
}
