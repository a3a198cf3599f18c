package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.analysis.Placement;
import flowopt.analysis.RowOrder;
import flowopt.analysis.Topology;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.StepFacts;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs the step that sets the flow's pace in several copies, whose rows then interleave. */
final class RunInCopies extends Tuning {
  /** Each copy of a step that waits for a database holds a connection. */
  private static final int MAX_COPIES = 4;

  /** Get system info has the number, and so do variables, which a Calculator finds in its rows. */
  private static final Pattern SEES_ITS_COPY =
      Pattern.compile("(?i)copy of step|Internal\\.Step\\.|SUBSTITUTE_VARIABLE");

  private final int cores;

  RunInCopies(int cores) {
    this.cores = cores;
  }

  @Override
  public String label() {
    return "copies of the slowest step";
  }

  @Override
  public boolean isAboutThreads() {
    return true;
  }

  @Override
  public List<Attempt> at(Plan plan, Step step) {
    Analysis analysis = plan.analysis();
    StepFacts facts = analysis.facts(step);
    boolean waits = !facts.tablesRead().isEmpty();
    int copies = waits ? MAX_COPIES : Math.min(cores, MAX_COPIES);
    // A step that computes gains from copies only while it has more than one core's share of work.
    boolean setsThePace =
        plan.forecast().work(step) * (waits ? MAX_COPIES : cores) > plan.forecast().work();
    if (!setsThePace
        || copies < 2
        || !facts.worksRowByRow()
        || !facts.links().isEmpty()
        || !analysis.chainOf(step).isPresent()) {
      return Collections.emptyList();
    }
    Hop entry = analysis.mainInputs(step).get(0);
    Optional<Hold> hold = objection(analysis, analysis.chainOf(step).get(), step, entry);
    if (hold.isPresent()) {
      return Attempt.refusal(step, "run in " + copies + " copies", hold.get());
    }
    Rewiring edits =
        new Rewiring(plan).put(new Step(step.xml().with("copies", Integer.toString(copies))));
    if (!entry.from().distributes()) {
      edits.put(new Step(entry.from().xml().with("distribute", "Y")));
    }
    return edits
        .because(
            step,
            step + " now runs in " + copies + " copies",
            "no later step depends on the order of its rows",
            Collections.emptyList())
        .attempt();
  }

  private static Optional<Hold> objection(Analysis analysis, Chain chain, Step step, Hop entry) {
    Step before = entry.from();
    Hop exit = analysis.flow().outputs(step).get(0);
    if (analysis.flow().inputs(step).size() > 1
        || analysis.flow().outputs(step).size() > 1
        || analysis.flow().outputs(before).size() > 1
        || Placement.namesTargets(analysis.facts(before))
        || analysis.marks().isPinned(before.name())
        || Rewiring.rigid(analysis, entry).isPresent()
        || Rewiring.rigid(analysis, exit).isPresent()
        || analysis.facts(exit.to()).namesInput(step.key())) {
      return Hold.because("its neighbours cannot deal rows to several copies or collect them");
    }
    if (SEES_ITS_COPY.matcher(step.xml().toString()).find()) {
      return Hold.because("it may write the number of its copy");
    }
    if (analysis.facts(step).mayShareFormatter()) {
      return Hold.because(Hold.COULD_RACE);
    }
    if (chain.isTight()) {
      return Hold.because(Hold.COULD_HANG);
    }
    if (analysis.demand().orderAfter(step) == RowOrder.UNSEEN) {
      return Optional.empty();
    }
    for (Step later : Topology.downstream(analysis.flow(), step)) {
      if (analysis.isTarget(later)
          && !analysis.marks().holds(later.name(), Fact.ORDER_DOES_NOT_MATTER)) {
        return Hold.unless(
            later, Fact.ORDER_DOES_NOT_MATTER, later + " would get its rows in another order");
      }
    }
    return Hold.because("a later step depends on the order of its rows");
  }
}
