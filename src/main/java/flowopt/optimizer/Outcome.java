package flowopt.optimizer;

import flowopt.accelerator.AcceleratorMark;
import flowopt.accelerator.Forecast;
import flowopt.accelerator.RowStep;
import flowopt.advice.Advisor;
import flowopt.analysis.Assertion;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.profile.Profile;
import flowopt.profile.check.Verdict;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A plan beside its original, with what it rests on and what its check found. */
public final class Outcome {
  /** Steps are through with fewer rows before the accelerator's code has warmed up. */
  private static final double MANY_ROWS = 100_000;

  private final Optimization optimization;
  private final Plan original;
  private Plan best;
  private List<Trial> trials = Collections.emptyList();
  private List<Offer> measuredOffers = Collections.emptyList();
  private @Nullable Verdict verdict;
  private boolean tuned;
  private boolean changedByTrials;
  private boolean accelerated;

  Outcome(Optimization optimization, Plan original, Plan best) {
    this.optimization = optimization;
    this.original = original;
    accelerated = optimization.isAccelerated();
    this.best = Optimization.priced(best, accelerated);
  }

  private Outcome changed(Plan result, Consumer<Outcome> edit) {
    Outcome copy = new Outcome(optimization, original, result);
    copy.trials = trials;
    copy.measuredOffers = measuredOffers;
    copy.verdict = verdict;
    copy.tuned = tuned;
    copy.changedByTrials = changedByTrials;
    copy.accelerated = accelerated;
    edit.accept(copy);
    copy.best = Optimization.priced(result, copy.accelerated);
    return copy;
  }

  Outcome tuned(Plan result, List<Trial> tried, List<Offer> offers) {
    return changed(
        result,
        copy -> {
          copy.trials = Collections.unmodifiableList(tried);
          copy.measuredOffers = offers;
          copy.verdict = null;
          copy.tuned = true;
          copy.changedByTrials = !result.moves().equals(best.moves());
        });
  }

  Outcome accelerated(boolean marked) {
    return marked == accelerated ? this : changed(best, copy -> copy.accelerated = marked);
  }

  Outcome checked(Verdict result) {
    return changed(best, copy -> copy.verdict = result);
  }

  /** A check in which the original failed says nothing of the plan, for or against. */
  Outcome withoutVoidCheck() {
    boolean isVoid = verdict != null && verdict.outcome() == Verdict.Outcome.FIRST_FAILS;
    return isVoid ? changed(best, copy -> copy.verdict = null) : this;
  }

  /** The settings that were timed on the sample, in order. */
  public List<Trial> trials() {
    return trials;
  }

  List<Offer> measuredOffers() {
    return measuredOffers;
  }

  public Optimization optimization() {
    return optimization;
  }

  public Plan original() {
    return original;
  }

  /** To be shown; {@link Response} has the flow to use. The original if there is no gain. */
  public Plan best() {
    return best;
  }

  public boolean changesFlow() {
    return !best.moves().isEmpty();
  }

  /** On the original, at the costs that the result's mark brings. */
  public Advisor advisor() {
    return new Advisor(
        Optimization.priced(original, accelerated), optimization.profile(), accelerated);
  }

  /** Whether the result has the accelerator's mark. */
  public boolean isAccelerated() {
    return accelerated;
  }

  /** Whether the result gets the accelerator's mark, or loses it. */
  public boolean changesMark() {
    return accelerated != AcceleratorMark.isOn(original.flow());
  }

  /** The best plan's flow, with or without the mark. */
  Flow result() {
    if (!changesMark()) {
      return best.flow();
    }
    return accelerated ? AcceleratorMark.add(best.flow()) : AcceleratorMark.remove(best.flow());
  }

  /** The steps of the result for whose type the accelerator works on batches of rows. */
  public List<Step> rowSteps() {
    return best.analysis().steps().stream()
        .filter(step -> RowStep.of(step.type()).isPresent())
        .collect(Collectors.toList());
  }

  /** Whether it was measured on enough rows to get the mark without a database step. */
  public boolean hasManyRows() {
    return optimization.source().equals(CostSource.MEASURED)
        && rowSteps().stream()
            .anyMatch(
                step ->
                    Math.max(best.forecast().input(step).rows(), best.forecast().rowsOut(step))
                        >= MANY_ROWS);
  }

  /** What the accelerator would do with each database step of the result. */
  public List<Forecast> databaseSteps() {
    return Forecast.of(best.flow());
  }

  public List<Move> moves() {
    return best.moves();
  }

  public Gain gain() {
    boolean measured = !optimization.source().equals(CostSource.ESTIMATES);
    return new Gain(original, best, optimization.cores(), measured);
  }

  /** Total work before over total work after. */
  public double workRatio() {
    return ratio(original.forecast().work(), best.forecast().work());
  }

  /** The same for the wall time on the machine's cores. */
  public double wallRatio() {
    return ratio(
        original.forecast().wall(optimization.cores()), best.forecast().wall(optimization.cores()));
  }

  private static double ratio(double before, double after) {
    return after > 0 ? before / after : 1;
  }

  /** Whether the plan rests on a profiling run or on trials, and so is never used unchecked. */
  public boolean needsCheck() {
    return tuned || optimization.source().equals(CostSource.MEASURED);
  }

  /** Whether planning again, without trials, would give other changes. */
  public boolean isChangedByTrials() {
    return changedByTrials;
  }

  boolean isTuned() {
    return tuned;
  }

  /** Empty if the plan was not run. */
  public Optional<Verdict> verdict() {
    return Optional.ofNullable(verdict);
  }

  /** The steps that the profile does not fit any more, and whose costs were estimated. */
  public List<Step> staleSteps() {
    Profile profile = optimization.profile();
    return profile.equals(Profile.EMPTY)
        ? Collections.emptyList()
        : profile.staleOrMissing(original.flow());
  }

  /** The steps of a measured flow that were not run, and whose costs were estimated. */
  public List<Step> unmeasuredSteps() {
    List<Step> steps = new ArrayList<>(original.analysis().steps());
    steps.removeIf(
        step -> !original.costs().isMeasured() || original.forecast().rate(step).isMeasured());
    steps.removeAll(staleSteps());
    return steps;
  }

  /** The assertions that no rewrite asks for, and that the user can take off. */
  public List<Assertion> needlessFacts() {
    List<Assertion> needless = new ArrayList<>(original.analysis().marks().assertions());
    needless.removeIf(assertion -> assertion.fact().isNeeded());
    return needless;
  }

  /** The variables on whose given values the plan's safety rests. */
  public Set<String> neededVariables() {
    return changesFlow() ? NeededVariables.of(original, best) : Collections.emptySet();
  }

  /** What the plan takes on trust, beyond the file. */
  public List<String> assumptions() {
    List<String> assumptions = new ArrayList<>();
    for (Assertion assertion : original.analysis().marks().assertions()) {
      if (!assertion.fact().isNeeded()) {
        continue;
      }
      assumptions.add(
          "of "
              + original.flow().step(assertion.step())
              + " you asserted that "
              + assertion.fact().meaning());
    }
    for (Step step : original.analysis().steps()) {
      if (original.analysis().facts(step).learntFromProfile()) {
        assumptions.add(
            step
                + " keeps the columns that the profile saw: "
                + original.analysis().facts(step).output().columns().stream()
                    .map(column -> column.name() + " " + column.type().label())
                    .collect(Collectors.joining(", ")));
      }
    }
    for (Step step : best.flow().steps()) {
      Step was = original.flow().find(step.name()).orElse(step);
      if (was.is("GroupBy")
          && step.xml().all("fields/field").size() > was.xml().all("fields/field").size()) {
        assumptions.add(
            "KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO is off, so that " + step + " passes nulls on");
      }
    }
    for (String variable : neededVariables()) {
      assumptions.add("the variable " + variable + " keeps the value given with --param");
    }
    return assumptions;
  }
}
