package flowopt.optimizer.auto;

import flowopt.analysis.Analysis;
import flowopt.analysis.Marks;
import flowopt.ktr.Flow;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.ktr.Variables;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Pipeline;
import flowopt.optimizer.Response;
import flowopt.optimizer.Site;
import flowopt.profile.cost.Test;
import flowopt.profile.store.RecordedRun;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The best plan for given figures that is fit to run unchecked. */
final class Proposal {
  /** A smaller share of the work is within the noise of one run, and no reason to change. */
  static final double MIN_SAVING = 0.10;

  /** A sort is near its bound once its input fills this much of its buffer. */
  static final double NEAR = 0.8;

  /** A guard is a Java filter, whose compiler takes a few tenths of a second to start. */
  private static final long MIN_WORK_FOR_GUARDS_NANOS = 2_000_000_000;

  private final Occasion occasion;
  private final RecordedRun basis;
  private final Plan original;
  private final Outcome outcome;
  private final Flow result;

  Proposal(Occasion occasion, Analysis analysis, RecordedRun basis, SortLoad sorts) {
    this.occasion = occasion;
    this.basis = basis;
    Optimization optimization =
        optimization(analysis, basis)
            .withGuards(!occasion.logsEachStep && basis.busyNanos() >= MIN_WORK_FOR_GUARDS_NANOS);
    Response best = Pipeline.withoutRuns(optimization);
    original = best.outcome().original();
    for (Optional<String> sort = nearBound(best.outcome(), sorts); sort.isPresent(); ) {
      Marks marks = optimization.analysis().marks();
      if (marks.isPinned(sort.get())) {
        throw new IllegalStateException("a plan crosses the pinned sort " + sort.get());
      }
      optimization = optimization.withMarks(marks.pin(sort.get()));
      best = Pipeline.withoutRuns(optimization);
      sort = nearBound(best.outcome(), sorts);
    }
    outcome = best.outcome();
    result = best.flow();
  }

  static Analysis analyse(Flow flow, Occasion occasion) {
    return Site.analyse(flow, occasion.place, occasion.variables, occasion.kettleSettings());
  }

  static Optimization optimization(Analysis analysis, RecordedRun run) {
    return Optimization.of(analysis)
        .movesOnly()
        .withProfile(run.profile(analysis), CostSource.profile("of earlier runs"));
  }

  private static Optional<String> nearBound(Outcome outcome, SortLoad sorts) {
    return outcome.moves().stream()
        .flatMap(move -> move.bounds().stream())
        .filter(bound -> sorts.rows(bound.sort()) > NEAR * bound.bufferRows())
        .map(Move.SortBound::sort)
        .findFirst();
  }

  /** Why the original should run instead; empty if the plan should. */
  Optional<String> objection() {
    if (!outcome.changesFlow() || 1 / outcome.workRatio() > 1 - MIN_SAVING) {
      return Optional.of("no safe change saves a tenth of the work");
    }
    for (Step step : original.flow().steps()) {
      if (!result.find(step.name()).filter(kept -> kept.is(step.type())).isPresent()) {
        return Optional.of("the best plan has no step " + step);
      }
    }
    return occasion.logsEachStep && result.steps().size() > original.flow().steps().size()
        ? Optional.of("the best plan adds a step, which a log table would list")
        : Optional.empty();
  }

  /** The decision to run the plan, or else the original. */
  History.Decision decision(boolean takePlan) {
    History.Decision decision = new History.Decision();
    decision.basis = basis;
    decision.variables = new ArrayList<>(variables());
    decision.settled = occasion.settled(decision.variables);
    Plan chosen = takePlan ? outcome.best() : original;
    Analysis analysis = chosen.analysis();
    for (Step step : analysis.steps()) {
      int outputs = chosen.flow().outputs(step).size();
      if (analysis.mainInputs(step).isEmpty()) {
        decision.sources.add(step.name());
      }
      // A forecast knows nothing of the rows that are thrown away, or that a last step passes on.
      if (outputs > 0 && outputs == analysis.liveOutputs(step).size()) {
        decision.expected.steps.put(step.name(), Projection.rowsOf(chosen.forecast(), step));
      }
    }
    decision.plan = takePlan ? stored() : null;
    return decision;
  }

  double work(boolean takePlan) {
    return (takePlan ? outcome.best() : original).forecast().work();
  }

  String planId() {
    return StoredPlan.idOf(occasion.text.rewrittenAs(result).body());
  }

  private StoredPlan stored() {
    Plan best = outcome.best();
    FlowText text = occasion.text.rewrittenAs(result);
    StoredPlan plan = new StoredPlan();
    plan.id = StoredPlan.idOf(text.body());
    plan.patch = Patch.between(occasion.text.body(), text.body());
    plan.gain = outcome.workRatio();
    for (Move move : best.moves()) {
      move.changes().forEach(change -> plan.moves.add(change.what() + ": " + change.why()));
      plan.moves.addAll(move.caveats());
      for (Move.SortBound bound : move.bounds()) {
        plan.sortBuffers.put(bound.sort(), bound.bufferRows());
      }
    }
    plan.sortBuffers.forEach(
        (sort, rows) ->
            plan.moves.add(
                String.format(
                    Locale.ROOT,
                    "ties in %s keep their order while the original would sort at most %,d rows",
                    Names.quote(sort),
                    rows)));
    for (Step step : best.analysis().steps()) {
      List<Test> tests = best.forecast().rate(step).tests();
      if (best.analysis().facts(step).worksRowByRow() && !tests.isEmpty()) {
        plan.tests.put(step.name(), tests.stream().map(Test::label).collect(Collectors.toList()));
      }
    }
    return plan;
  }

  /**
   * Those that the plan's safety rests on, and any that a step between sources and targets names. A
   * file name with tonight's date in it is neither, nor is a watermark in a query.
   */
  private Set<String> variables() {
    Analysis analysis = original.analysis();
    Set<String> names = new TreeSet<>();
    names.addAll(outcome.neededVariables());
    for (Step step : analysis.steps()) {
      if (!analysis.mainInputs(step).isEmpty() && !analysis.isTarget(step)) {
        names.addAll(Variables.namedIn(step.xml().toString()));
      }
    }
    return names;
  }
}
