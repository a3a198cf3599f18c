package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Objection;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.StepFacts;
import java.util.Collections;
import java.util.List;

/** Runs the step that sets the flow's pace in several copies, whose rows then interleave. */
final class RunInCopies extends Tuning {
  /** Each copy of a step that waits for a database holds a connection. */
  private static final int MAX_COPIES = 4;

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
    String wish = "run in " + copies + " copies";
    for (Hop exit : analysis.flow().outputs(step)) {
      if (analysis.facts(exit.to()).namesInput(step.key())) {
        String reason = exit.to() + " names it as an input, and fails if it has several copies";
        return Collections.singletonList(
            Attempt.refused(step, wish, Objection.because(reason).get()));
      }
    }
    Rewiring edits = new Rewiring(plan).put(step.inCopies(copies));
    for (Hop entry : analysis.mainInputs(step)) {
      if (!entry.from().distributes() && analysis.flow().outputs(entry.from()).size() == 1) {
        edits.put(entry.from().distributing(true));
      }
    }
    return Collections.singletonList(
        edits
            .because(
                step,
                step + " now runs in " + copies + " copies",
                "no later step depends on the order of its rows",
                Collections.emptyList())
            .attempt(step, wish));
  }
}
