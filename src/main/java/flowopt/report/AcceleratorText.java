package flowopt.report;

import flowopt.accelerator.Forecast;
import flowopt.optimizer.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** What the accelerator will do with the database steps of a result. */
public final class AcceleratorText {
  private AcceleratorText() {}

  /** None for an unmarked flow without database steps. */
  static List<String> lines(Outcome outcome) {
    List<String> lines = new ArrayList<>();
    ExplanationText.section(lines, heading(outcome), steps(outcome));
    lines.addAll(ofRows(outcome));
    return lines;
  }

  static List<String> inBrief(Outcome outcome) {
    List<Forecast> steps = outcome.databaseSteps();
    if (steps.isEmpty()) {
      return ofRows(outcome);
    }
    String taken =
        steps.stream().filter(Forecast::isAccelerated).count()
            + " of "
            + Figures.count(steps.size(), "database step");
    return Arrays.asList(
        "",
        outcome.isAccelerated()
            ? "Marked for the accelerator, which takes "
                + taken
                + " wherever the plugin is installed."
            : "Not marked for the accelerator, which takes " + taken + " under FLOWOPT_MODE=auto.");
  }

  private static List<String> ofRows(Outcome outcome) {
    return outcome.isAccelerated() && outcome.databaseSteps().isEmpty()
        ? Arrays.asList(
            "",
            "Marked for the accelerator, which runs up to "
                + Figures.count(outcome.rowSteps().size(), "step")
                + " on batches of rows wherever the plugin is installed.")
        : Collections.emptyList();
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
