package flowopt.report;

import flowopt.optimizer.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What the accelerator will do with the database steps of a result. */
public final class AcceleratorText {
  private AcceleratorText() {}

  /** None for a flow without database steps. */
  static List<String> lines(Outcome outcome) {
    List<String> lines = new ArrayList<>();
    ExplanationText.section(lines, heading(outcome), steps(outcome));
    return lines;
  }

  static String heading(Outcome outcome) {
    return outcome.isAccelerated()
        ? "Marked for the accelerator. Database steps, wherever the plugin is installed"
        : "Not marked for the accelerator. Database steps under FLOWOPT_MODE=auto";
  }

  public static List<String> steps(Outcome outcome) {
    return outcome.databaseSteps().stream()
        .map(forecast -> forecast.step() + ": " + forecast)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
