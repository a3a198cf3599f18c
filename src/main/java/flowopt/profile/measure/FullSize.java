package flowopt.profile.measure;

import flowopt.analysis.Analysis;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.Basis;
import flowopt.profile.Settings;
import flowopt.profile.StepRows;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.StepRun;
import flowopt.profile.sample.HarmlessFlow;
import flowopt.profile.sample.Sampling;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;

/** Scales the row counts of a sample up to a full-size run, from the sources onwards. */
final class FullSize {
  private final Analysis analysis;
  private final Sampling sampling;
  private final Surveys surveys;
  private final List<RunResult> runs;
  private final RunResult largest;
  private final Map<Step, StepRows> rows = new HashMap<>();
  private final Map<Step, Double> scales = new HashMap<>();

  /** The runs are one for each sample size, the largest last. */
  FullSize(HarmlessFlow harmless, Sampling sampling, Surveys surveys, List<RunResult> runs) {
    this.surveys = surveys;
    this.analysis = harmless.analysis();
    this.sampling = sampling;
    this.runs = runs;
    this.largest = runs.get(runs.size() - 1);
    for (Step step : analysis.steps()) {
      HarmlessFlow.Role role = harmless.role(step);
      if (role == HarmlessFlow.Role.RUNS || role == HarmlessFlow.Role.PASSES_ON) {
        scaleUp(step);
      }
    }
  }

  StepRows of(Step step) {
    return Objects.requireNonNull(rows.get(step));
  }

  private void scaleUp(Step step) {
    StepRun run = largest.of(step.name());
    Basis basis = run.rowsLeft > 0 ? Basis.ESTIMATED : Basis.EXACT;
    for (Hop hop : analysis.flow().inputs(step)) {
      Basis before = of(hop.from()).basis();
      // A lookup side of unknown size makes the matches doubtful, but not the main input's size.
      basis =
          basis.orWorse(
              analysis.isInfoHop(hop) && before != Basis.EXACT ? Basis.ESTIMATED : before);
    }
    double in = 0;
    for (Hop hop : analysis.mainInputs(step)) {
      in += rowsOn(hop, largest) * scaleOf(hop.from());
    }
    double scale;
    if (run.cutShort) {
      OptionalLong size = sizeOfSource(step);
      basis = basis.orWorse(size.isPresent() ? Basis.ESTIMATED : Basis.UNKNOWN);
      scale = Math.max(1, (double) size.orElse(0) / run.rowsWritten);
    } else {
      scale = scaleFromInputs(step, in);
    }
    Map<String, Double> out = new LinkedHashMap<>();
    for (Hop hop : analysis.flow().outputs(step)) {
      out.put(hop.to().name(), rowsOn(hop, largest) * scale);
    }
    scales.put(step, scale);
    rows.put(step, new StepRows(in, run.rowsWritten * scale, out, Settings.outlets(step), basis));
  }

  private OptionalLong sizeOfSource(Step source) {
    OptionalLong seen = surveys.sizeOf(source);
    return seen.isPresent() ? seen : analysis.facts(source).expectedRows();
  }

  private double scaleFromInputs(Step step, double fullIn) {
    long in = rowsInto(step, largest);
    long written = largest.of(step.name()).rowsWritten;
    if (in == 0) {
      return 1;
    }
    if (sampling.isJoin(step)) {
      return analysis.mainInputs(step).stream()
          .mapToDouble(hop -> scaleOf(hop.from()))
          .max()
          .orElse(1);
    }
    if (analysis.facts(step).worksRowByRow() || written == 0 || written >= in || fullIn == in) {
      return fullIn / in;
    }
    NavigableMap<Long, Long> groupsByRows = new TreeMap<>();
    for (RunResult run : runs) {
      groupsByRows.put(rowsInto(step, run), run.of(step.name()).rowsWritten);
    }
    return GroupCount.at(fullIn, groupsByRows.headMap(in, true)) / written;
  }

  private double scaleOf(Step step) {
    return scales.getOrDefault(step, 1.0);
  }

  private long rowsInto(Step step, RunResult run) {
    return analysis.mainInputs(step).stream().mapToLong(hop -> rowsOn(hop, run)).sum()
        - run.of(step.name()).rowsLeft;
  }

  private static long rowsOn(Hop hop, RunResult run) {
    return run.of(hop.from().name()).rowsTo.getOrDefault(hop.to().name(), 0L);
  }
}
