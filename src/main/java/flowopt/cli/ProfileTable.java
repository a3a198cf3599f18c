package flowopt.cli;

import flowopt.analysis.Analysis;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.Basis;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.profile.StepTimes;
import flowopt.profile.cost.Bottleneck;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Forecast;
import flowopt.report.diagram.StepCost;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A profile as text: a line a step, the bottleneck, and what was not measured. */
final class ProfileTable {
  private final Analysis analysis;
  private final Profile profile;
  private final Map<Step, StepProfile> measured = new LinkedHashMap<>();
  private final Map<Step, String> shares = new HashMap<>();
  private final double totalNanos;
  private final Bottleneck bottleneck;

  ProfileTable(Analysis analysis, Profile profile) {
    this.analysis = analysis;
    this.profile = profile;
    for (Step step : analysis.steps()) {
      profile.of(step).ifPresent(found -> measured.put(step, found));
    }
    totalNanos = measured.values().stream().mapToDouble(StepProfile::fullWallNanos).sum();
    Forecast forecast = new Forecast(analysis, Costs.of(analysis, profile));
    bottleneck = Bottleneck.of(forecast);
    StepCost.of(forecast).forEach(cost -> shares.put(cost.step, cost.shareText()));
  }

  void print(PrintWriter out, Map<Step, String> notRun) {
    if (measured.isEmpty()) {
      out.println("No step could be run without side effects; --run STEP allows one.");
    } else if (bottleneck.whyEmpty().isPresent()) {
      out.println(bottleneck.sentence());
    } else {
      printTable(out);
      out.println();
      printSummary(out);
    }
    notRun.forEach((step, why) -> out.println("Not run: " + step + ", since " + why + "."));
  }

  private void printTable(PrintWriter out) {
    List<String[]> lines = new ArrayList<>();
    lines.add(
        new String[] {
          "Step", "Rows in", "Rows out", "CPU us/row", "Wall us/row", "Noise", "Fixed ms", "Share"
        });
    measured.forEach((step, found) -> lines.add(line(step, found)));
    int[] widths = new int[lines.get(0).length];
    for (String[] line : lines) {
      for (int i = 0; i < line.length; i++) {
        widths[i] = Math.max(widths[i], line[i].length());
      }
    }
    for (String[] line : lines) {
      for (int i = 0; i < line.length; i++) {
        out.print(format(i == 0 ? "%-" + widths[i] + "s" : "  %" + widths[i] + "s", line[i]));
      }
      out.println();
    }
  }

  private String[] line(Step step, StepProfile found) {
    StepTimes times = found.times();
    boolean timed = times.sampleRows() > 0;
    return new String[] {
      step.name(),
      analysis.mainInputs(step).isEmpty() ? "-" : count(found.rows().in(), found),
      count(passedOn(step, found), found),
      timed ? format("%.2f", times.cpuNanosPerRow() / 1e3) : "-",
      timed ? format("%.2f", times.wallNanosPerRow() / 1e3) : "-",
      timed ? format("%.0f%%", 100 * times.noise()) : "-",
      totalNanos == 0 ? "-" : format("%.1f", times.fixedNanos() / 1e6),
      totalNanos == 0 ? "-" : shares.get(step)
    };
  }

  /** Without the rows that a filter throws into a dead end. */
  private double passedOn(Step step, StepProfile found) {
    double rows = found.rows().written();
    for (Hop hop : analysis.flow().outputs(step)) {
      if (!analysis.liveOutputs(step).contains(hop)) {
        rows -= found.rows().onHop(step, hop.to()).orElse(0);
      }
    }
    return Math.max(0, rows);
  }

  private void printSummary(PrintWriter out) {
    if (totalNanos == 0) {
      out.println("There are no times, so a plan will take the typical cost of each type of step.");
      return;
    }
    out.println(bottleneck.sentence());
    if (profile.sample().isPresent()) {
      out.println(
          format(
              "Measured on at most %,d rows of each main source.", profile.sample().getAsLong()));
    }
    profile.remarks().forEach(out::println);
    if (has(Basis.ESTIMATED)) {
      out.println("Counts with ~ are estimated for the full input.");
    }
    if (has(Basis.UNKNOWN)) {
      out.println("Counts with > are those of the sample, since a source's full size is unknown.");
    }
    if (!has(Basis.ESTIMATED) && !has(Basis.UNKNOWN)) {
      out.println("The whole input was read, so the counts are exact.");
    }
  }

  private boolean has(Basis basis) {
    return measured.values().stream().anyMatch(step -> step.rows().basis() == basis);
  }

  private static String count(double rows, StepProfile step) {
    Basis basis = step.rows().basis();
    return (basis == Basis.EXACT ? "" : basis == Basis.ESTIMATED ? "~" : ">")
        + format("%,d", Math.round(rows));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
