package flowopt.rewrite.move;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Objection;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.Rule;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Moves a filter that tests one side of a Merge join onto that side's input. */
public final class PushFilterIntoJoin implements Rule {
  @Override
  public List<Attempt> at(Plan plan, Step filter) {
    List<Attempt> attempts = new ArrayList<>();
    Analysis analysis = plan.analysis();
    Chain chain = analysis.chainOf(filter).orElse(null);
    if (chain == null || chain.entries().size() != 1 || !Lift.isFilter(chain, filter)) {
      return attempts;
    }
    StepFacts join = analysis.facts(chain.entries().get(0).from());
    String wish = "move ahead of " + join.step();
    join.noJoinReason()
        .flatMap(Objection::because)
        .ifPresent(hold -> attempts.add(Attempt.refused(filter, wish, hold)));
    for (Hop input :
        join.join().isPresent()
            ? analysis.flow().inputs(join.step())
            : Collections.<Hop>emptyList()) {
      Schema side = analysis.stream(input).schema();
      for (Lift lift :
          Lift.of(plan, chain, filter, term -> Arrangement.readingFrom(side, term).isPresent())) {
        Arrangement.readingFrom(side, lift.head().task.facts())
            .ifPresent(
                moved -> attempts.add(rewrite(lift, chain, input, moved).attempt(filter, wish)));
      }
    }
    if (attempts.isEmpty() && join.join().isPresent() && chain.first().equals(filter)) {
      attempts.add(
          Attempt.refused(filter, wish, Objection.because("it reads fields of both inputs").get()));
    }
    return Lift.unlessOrdered(plan, filter, attempts);
  }

  private static Rewiring rewrite(Lift lift, Chain chain, Hop input, Step moved) {
    Rewiring edits = lift.edits();
    edits.setTo(chain.entries().get(0), lift.layRest());
    edits.put(moved, lift.head().rate, lift.head().origin).insert(input, moved);
    lift.sendTo(input.to());
    String what = moved + " now runs before " + input.to() + ", on the rows from " + input.from();
    return edits.because(
        moved,
        what,
        "it reads only that input's fields, and both inputs are sorted",
        lift.caveats());
  }
}
