package flowopt.rewrite;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Formats;
import flowopt.analysis.Hold;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts a filter on each input of an Append streams, or of a step in which several hops meet. */
final class PushFilterIntoUnion implements Rule {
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
      Optional<Hold> hold = objection(analysis, union, inputs, appended);
      Lift.of(
              plan,
              chain,
              filter,
              "move into the inputs of " + union,
              term -> term.task.facts().mayShareFormatter() ? Hold.because(Hold.COULD_RACE) : hold,
              attempts)
          .flatMap(lift -> rewrite(lift, chain, union, inputs, appended))
          .ifPresent(edits -> attempts.add(Attempt.of(edits)));
    }
    return attempts;
  }

  private static Optional<Hold> objection(
      Analysis analysis, Step union, List<Hop> inputs, boolean appended) {
    if (appended
        && (analysis.flow().outputs(union).size() > 1 || analysis.marks().isPinned(union.name()))) {
      return Hold.because(union + " is pinned or feeds other steps too");
    }
    Schema first = analysis.stream(inputs.get(0)).schema();
    Optional<Hold> hold = analysis.placement().wiring(union);
    for (Hop input : inputs) {
      hold = hold.isPresent() ? hold : Rewiring.rigid(analysis, input);
      if (analysis.waits().isTight(input)) {
        return Hold.because(Hold.COULD_HANG);
      }
      if (appended && !Formats.same(analysis, first, analysis.stream(input).schema())) {
        return Hold.because(
            union
                + " gives all rows the formats of its first row, and its inputs are not known to share them");
      }
    }
    return hold;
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
