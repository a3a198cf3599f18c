package flowopt.ui.session;

import flowopt.BadInputException;
import flowopt.advice.Advice;
import flowopt.advice.Advisor;
import flowopt.analysis.Analysis;
import flowopt.analysis.Marks;
import flowopt.analysis.StoredMarks;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Response;
import flowopt.profile.Profile;
import flowopt.profile.check.Verdict;
import flowopt.profile.measure.Profiler;
import flowopt.profile.sample.RunSettings;
import flowopt.report.AcceleratorText;
import flowopt.report.Audience;
import flowopt.report.CheckText;
import flowopt.report.Figures;
import flowopt.report.Headline;
import flowopt.report.OutcomeText;
import flowopt.report.diagram.Diagram;
import flowopt.report.diagram.StepCost;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.ui.Messages;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the dialog shows of one optimization. The worker works it all out, so that the UI thread
 * never asks an analysis anything.
 */
public final class Picture {
  public final Optimization optimization;
  final EditorPins pins;

  /** Null if there is no plan, as when the marks that came with the file form a cycle. */
  public final @Nullable Outcome outcome;

  final @Nullable BadInputException obstacle;
  public final Diagram before;
  public final Diagram after;
  public final List<StepCost> costs;
  public final List<Mark> marks;
  public final Map<Step, String> notRun;

  /** The rows of a join follow from those of its inputs, so no selectivity can be supposed. */
  public final Set<String> joins = new HashSet<>();

  public final List<String> headline = new ArrayList<>();
  public final List<String> basis = new ArrayList<>();
  public final List<String> trials = new ArrayList<>();
  public final List<String> gain = new ArrayList<>();
  public final List<String> databaseSteps = new ArrayList<>();
  public final List<String> check = new ArrayList<>();
  public final List<Advice> advice = new ArrayList<>();

  private Picture(
      Optimization optimization,
      EditorPins pins,
      @Nullable Outcome outcome,
      @Nullable BadInputException obstacle) {
    this.pins = pins;
    this.optimization = optimization;
    this.outcome = outcome;
    this.obstacle = obstacle;
    Plan original = outcome == null ? optimization.original() : outcome.original();
    Analysis analysis = original.analysis();
    before = outcome == null ? Diagram.of(original) : Diagram.before(outcome);
    after = outcome != null && outcome.changesFlow() ? Diagram.after(outcome) : before;
    costs = StepCost.of(original.forecast());
    marks = pins.explain(Mark.list(analysis.flow(), analysis.marks()));
    notRun = Profiler.notRun(optimization.analysis(), RunSettings.DEFAULT);
    analysis.steps().stream()
        .filter(step -> analysis.facts(step).join().isPresent())
        .forEach(step -> joins.add(step.key()));
    Advisor advisor = optimization.advisor();
    advice.addAll(advisor.hangs());
    advice.addAll(advisor.others());
    if (outcome != null) {
      headline.addAll(Audience.SPOON.reword(Figures.withArrows(Headline.lines(outcome))));
      basis.addAll(headline.subList(1, headline.size()));
      basis.addAll(OutcomeText.costs(outcome));
      if (optimization.profile().equals(Profile.EMPTY)) {
        basis.add(Messages.get("basis.estimates"));
      }
      databaseSteps.addAll(AcceleratorText.steps(outcome));
      trials.addAll(OutcomeText.trials(outcome));
      gain.addAll(trials);
      gain.addAll(Figures.withArrows(OutcomeText.gain(outcome)));
      outcome.assumptions().forEach(text -> gain.add(Messages.get("apply.assumed", text)));
      check.addAll(Audience.SPOON.reword(CheckText.lines(outcome)));
    }
  }

  /** The next picture in the same dialog. */
  public Picture with(Outcome next) {
    return new Picture(next.optimization(), pins, next, null);
  }

  /** Without a plan the marks are still shown, so that the user can mend them. */
  public static Picture planned(Optimization optimization, EditorPins pins) {
    try {
      return new Picture(optimization, pins, optimization.plan(), null);
    } catch (BadInputException e) {
      return new Picture(optimization, pins, null, e);
    }
  }

  Outcome requireOutcome() {
    return Objects.requireNonNull(outcome);
  }

  public boolean canBeAccelerated() {
    return outcome != null && (!databaseSteps.isEmpty() || outcome.hasManyRows());
  }

  public boolean changesFlow() {
    return outcome != null && outcome.changesFlow();
  }

  public boolean needsCheck() {
    return outcome != null && outcome.needsCheck();
  }

  boolean isChangedByTrials() {
    return outcome != null && outcome.isChangedByTrials();
  }

  public List<Move> moves() {
    return outcome == null ? new ArrayList<>() : outcome.moves();
  }

  public boolean passedCheck() {
    return outcome != null && outcome.verdict().filter(Verdict::foundNoFault).isPresent();
  }

  boolean found(Verdict.Outcome result) {
    return outcome != null && outcome.verdict().filter(v -> v.outcome() == result).isPresent();
  }

  /** Whether a check has shown the plan to be wrong. */
  public boolean isRefuted() {
    return found(Verdict.Outcome.DIFFERS) || found(Verdict.Outcome.SECOND_FAILS);
  }

  public Marks allMarks() {
    return optimization.analysis().marks();
  }

  /** The original with the marks stored in it. */
  Flow marked() {
    return StoredMarks.write(optimization.analysis().flow(), pins.removeFrom(allMarks()));
  }

  /** The plan with the marks stored in it. */
  Flow marked(Response response) {
    return StoredMarks.write(response.flow(), pins.removeFrom(response.marks()));
  }
}
