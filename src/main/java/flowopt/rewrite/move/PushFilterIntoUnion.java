package flowopt.rewrite.move;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts a filter on each input of an Append streams, or of a step in which several hops meet. */
public final class PushFilterIntoUnion implements Rule {
  @Override
  public List<Attempt> at(Plan plan, Step filter) {
    List<Attempt> attempts = new ArrayList<>();
    Analysis analysis = plan.analysis();
    Chain chain = analysis.chainOf(filter).orElse(null);
    if (chain == null || !Lift.isFilter(chain, filter)) {
      return attempts;
    }
    Step before = chain.entries().get(0).from();
    boolean appended = chain.entries().size() == 1 && analysis.facts(before).concatenates();
    if (appended || chain.entries().size() > 1) {
      Step union = appended ? before : chain.first();
      List<Hop> inputs = analysis.mainInputs(union);
      for (Lift lift : Lift.of(plan, chain, filter, term -> true)) {
        rewrite(lift, chain, union, inputs, appended)
            .ifPresent(
                edits -> attempts.add(edits.attempt(filter, "move into the inputs of " + union)));
      }
    }
    return Lift.unlessOrdered(plan, filter, attempts);
  }

  private static Optional<Rewiring> rewrite(
      Lift lift, Chain chain, Step union, List<Hop> inputs, boolean appended) {
    Rewiring edits = lift.edits();
    Piece head = lift.head();
    List<Step> copies = new ArrayList<>();
    copies.add(head.task.step());
    while (copies.size() < inputs.size()) {
      Optional<Step> copy = lift.copy(edits.freeName(head.task.step().name()));
      if (!copy.isPresent()) {
        return Optional.empty();
      }
      copies.add(copy.get());
    }
    Step next = lift.layRest();
    if (appended) {
      edits.setTo(chain.entries().get(0), next);
    }
    for (int i = 0; i < inputs.size(); i++) {
      edits
          .put(copies.get(i), head.rate, head.origin)
          .insert(inputs.get(i), copies.get(i), appended ? union : next);
    }
    lift.sendTo(appended ? union : next);
    String what = head.task + " now runs on each stream before they meet, as " + Move.list(copies);
    Move.Change change =
        new Move.Change(head.task.step().name(), what, "it tests each row on its own");
    return Optional.of(edits.because(Move.of(change, lift.caveats())));
  }
}
