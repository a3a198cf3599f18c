package flowopt.optimizer.auto;

import flowopt.analysis.Analysis;
import flowopt.analysis.Placement;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Forecast;
import flowopt.profile.cost.Rate;
import flowopt.profile.cost.StepCosts;
import flowopt.profile.cost.Test;
import flowopt.profile.store.RecordedRun;
import flowopt.rewrite.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Maps a run of a rewritten flow back to the run that the original would have had. Each step keeps
 * the cost per row and the share of rows that it showed, as if steps were independent.
 */
final class Projection {
  /** Fewer rows say less about a step than an older run that brought it more. */
  private static final double ENOUGH_ROWS = 200;

  private Projection() {}

  /**
   * The plans are those of the original with its earlier figures, and of the rewritten flow with
   * the figures of the run.
   */
  static RecordedRun onto(Plan original, Plan rewritten, StoredPlan stored, RecordedRun run) {
    Map<String, Test> tests = measuredTests(original, rewritten, stored);
    Costs costs = rewritten.costs();
    for (Step step : original.analysis().steps()) {
      Step now = rewritten.flow().step(step.name());
      Rate earlier = original.forecast().rate(step);
      double rows = rewritten.forecast().input(now).rows();
      boolean starved = rows < Math.min(ENOUGH_ROWS, original.forecast().input(step).rows());
      Rate rate = starved ? earlier : rewritten.forecast().rate(now);
      if (stored.tests.containsKey(step.name())) {
        // A filter gets back its own terms in its own order, wherever they have run.
        List<Test> own = new ArrayList<>();
        earlier.tests().forEach(test -> own.add(tests.getOrDefault(test.label(), test)));
        rate = rate.with(own);
      }
      costs = costs.with(step, rate);
    }
    return asRun(new Forecast(original.analysis(), costs), run);
  }

  /** By its label in the original, each test as the step that gave it most rows measured it. */
  private static Map<String, Test> measuredTests(Plan original, Plan rewritten, StoredPlan stored) {
    Map<String, Test> tests = new HashMap<>();
    Map<String, Double> mostRows = new HashMap<>();
    stored.tests.forEach(
        (name, labels) -> {
          Step step = rewritten.flow().step(name);
          double rows = rewritten.forecast().input(step).rows();
          Rate rate = rewritten.forecast().rate(step);
          if (step.is("JavaFilter") && !original.flow().find(name).isPresent() && rows > 0) {
            // A guard shows what the terms that it stands for pass, but not what they cost.
            rate =
                rate.with(testsOf(original, labels))
                    .passing(rewritten.forecast().rowsOut(step) / rows);
          }
          List<Test> seen = rate.tests();
          for (int i = 0; i < labels.size() && labels.size() == seen.size(); i++) {
            if (rows >= mostRows.getOrDefault(labels.get(i), ENOUGH_ROWS)) {
              mostRows.put(labels.get(i), rows);
              tests.put(labels.get(i), seen.get(i));
            }
          }
        });
    return tests;
  }

  private static List<Test> testsOf(Plan plan, List<String> labels) {
    return plan.analysis().steps().stream()
        .flatMap(step -> plan.forecast().rate(step).tests().stream())
        .filter(test -> labels.contains(test.label()))
        .sorted(Comparator.comparingInt(test -> labels.indexOf(test.label())))
        .collect(Collectors.toList());
  }

  private static RecordedRun asRun(Forecast forecast, RecordedRun measured) {
    Analysis analysis = forecast.analysis();
    RecordedRun run = new RecordedRun();
    for (Step step : analysis.steps()) {
      RecordedRun.Figures seen = measured.steps.get(step.name());
      if (seen == null) {
        continue;
      }
      RecordedRun.Figures figures = rowsOf(forecast, step);
      double rows =
          analysis.mainInputs(step).isEmpty() ? figures.written : forecast.input(step).rows();
      figures.busyNanos =
          Math.max(1, Math.round(forecast.work(step) - rows * StepCosts.handOverNanos()));
      double cpuShare = seen.busyNanos > 0 ? (double) seen.cpuNanos / seen.busyNanos : 1;
      figures.cpuNanos = Math.max(1, Math.round(figures.busyNanos * cpuShare));
      figures.setUpNanos = seen.setUpNanos;
      run.steps.put(step.name(), figures);
    }
    return run;
  }

  /** The rows that the step sends to steps that do work. */
  static RecordedRun.Figures rowsOf(Forecast forecast, Step step) {
    Analysis analysis = forecast.analysis();
    RecordedRun.Figures figures = new RecordedRun.Figures();
    if (Placement.namesTargets(analysis.facts(step))) {
      for (Hop hop : analysis.liveOutputs(step)) {
        long rows = Math.round(forecast.rows(hop));
        figures.to.put(hop.to().name(), rows);
        figures.written += rows;
      }
    } else {
      figures.written = Math.round(forecast.rowsOut(step));
    }
    return figures;
  }
}
