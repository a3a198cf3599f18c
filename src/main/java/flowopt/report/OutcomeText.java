package flowopt.report;

import flowopt.ktr.Names;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Outcome;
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
    List<String> lines = new ArrayList<>(costs(outcome));
    if (!outcome.changesFlow()) {
      lines.add(
          "Nothing to gain: no safe change saves more than 2% of the work, or than the noise.");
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
    lines.addAll(check(outcome));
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
              + Figures.count(bound.bufferRows(), "row")
              + "; it is expected to get "
              + Figures.count(bound.expectedRows(), "row")
              + ".");
    }
    notes.add(
        move.savedNanos() >= 0
            ? "Saves " + Figures.time(move.savedNanos()) + " of work."
            : "Costs "
                + Figures.time(-move.savedNanos())
                + " of work, for the sake of a mark or a later move.");
    return notes;
  }

  public static List<String> gain(Outcome outcome) {
    Forecast before = outcome.original().forecast();
    Forecast after = outcome.best().forecast();
    int cores = outcome.optimization().cores();
    List<String> lines = new ArrayList<>();
    lines.add(change("total work", before.work(), after.work(), outcome.workRatio()));
    lines.add(
        change(
            "wall time on " + Figures.count(cores, "core"),
            before.wall(cores),
            after.wall(cores),
            outcome.wallRatio()));
    if (before.fixed() > 0) {
      lines.add(
          "Both leave out " + Figures.time(before.fixed()) + " of set-up, and Kettle's start.");
    }
    return lines;
  }

  private static String change(String what, double before, double after, double ratio) {
    return "Predicted "
        + what
        + ": "
        + Figures.time(before)
        + " -> "
        + Figures.time(after)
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

  public static String offer(Explanation.Offer offer) {
    return Figures.ratio(offer.workRatio)
        + " less work if, of '"
        + offer.assertion.step()
        + "', "
        + offer.assertion.fact().meaning()
        + ": --assume "
        + forShell(offer.assertion.toString());
  }

  /** Users paste this into a shell, where a step's name must stay text. */
  private static String forShell(String argument) {
    return "'" + argument.replace("'", "'\\''") + "'";
  }
}
