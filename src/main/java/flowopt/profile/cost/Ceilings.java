package flowopt.profile.cost;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.steps.StepFacts;

/** The most time that a step might take on its rows, where it was not timed or only in part. */
final class Ceilings {
  /** Longer than any run, and still a number to reckon with. */
  private static final double UNBOUNDED_NANOS = 1e18;

  /** Settings and wide rows make a step dearer than the typical one of its type. */
  private static final double BEYOND_TYPICAL = 10;

  /** Indexes, constraints and a slow disk make a write dearer than the typical one. */
  private static final double BEYOND_TYPICAL_WRITE = 3;

  /** A spreadsheet or a line of the log. */
  private static final double WRITTEN_ROW_NANOS = 1e6;

  /** The share of the input that may reach a step which no row of the sample reached. */
  private static final double MISSED_BY_SAMPLE = 0.01;

  private Ceilings() {}

  static double of(Forecast forecast, Step step) {
    Certainty certainty = forecast.certainty(step);
    if (certainty == Certainty.UNKNOWN) {
      return Math.max(forecast.work(step), ofUnknown(forecast, step));
    }
    double writing = certainty == Certainty.PRICED ? forecast.rate(step).writingShare : 0;
    return forecast.work(step) * (1 + writing * (BEYOND_TYPICAL_WRITE - 1));
  }

  private static double ofUnknown(Forecast forecast, Step step) {
    Analysis analysis = forecast.analysis();
    StepFacts facts = analysis.facts(step);
    double rows = forecast.input(step).rows();
    double typical = BEYOND_TYPICAL * StepCosts.nanosPerRow(step);
    if (forecast.wasRun(step) && rows + forecast.rowsOut(step) == 0) {
      double most = analysis.steps().stream().mapToDouble(forecast::rowsOut).max().orElse(0);
      return MISSED_BY_SAMPLE * most * typical;
    }
    // A volatile step with effects waits for a server.
    if (!facts.isUnderstood()
        || analysis.mainInputs(step).isEmpty()
        || !facts.tablesRead().isEmpty()
        || !facts.tablesWritten().isEmpty()
        || (facts.isVolatile() && facts.effectReason().isPresent())) {
      return UNBOUNDED_NANOS;
    }
    return rows * (facts.changesFiles() || step.is("WriteToLog") ? WRITTEN_ROW_NANOS : typical);
  }
}
