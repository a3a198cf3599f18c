package flowopt.rewrite;

import flowopt.analysis.Chain;
import flowopt.analysis.Conjunction;
import flowopt.analysis.Hold;
import flowopt.analysis.Placement;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Takes a filter, or those of its terms that can go, off the front of its chain. */
final class Lift {
  private final Chain chain;
  private final Piece head;
  private final List<Piece> rest;
  private final Rewiring edits;

  private Lift(Chain chain, List<Piece> pieces, Rewiring edits) {
    this.chain = chain;
    this.head = pieces.get(0);
    this.rest = pieces.subList(1, pieces.size());
    this.edits = edits;
  }

  /**
   * Lifts the terms that nothing in the chain holds back, and that the rule has nothing against.
   * Its objections are added to the attempts.
   */
  static Optional<Lift> of(
      Plan plan,
      Chain chain,
      Step filter,
      String wish,
      Function<Piece, Optional<Hold>> objection,
      List<Attempt> attempts) {
    Pieces pieces = new Pieces(plan, chain, Pieces.Cut.TERMS);
    BitSet lifted = new BitSet();
    for (int i = 0; i < pieces.size(); i++) {
      BitSet blockers = pieces.ahead(i);
      blockers.andNot(lifted);
      if (pieces.get(i).origin.equals(filter) && blockers.isEmpty()) {
        Optional<Hold> hold = general(plan, chain, filter);
        hold = hold.isPresent() ? hold : objection.apply(pieces.get(i));
        hold.ifPresent(why -> attempts.add(Attempt.refused(filter.name(), wish, why)));
        lifted.set(i, !hold.isPresent());
      }
    }
    if (lifted.isEmpty()) {
      return Optional.empty();
    }
    int[] order =
        IntStream.concat(
                lifted.stream(), IntStream.range(0, pieces.size()).filter(i -> !lifted.get(i)))
            .toArray();
    Rewiring edits = new Rewiring(plan);
    List<Piece> fused = pieces.fuse(order, lifted.cardinality(), edits::freeName);
    return Arrangement.of(chain, fused, edits::freeName)
        .map(arranged -> new Lift(chain, arranged.pieces(), edits));
  }

  private static Optional<Hold> general(Plan plan, Chain chain, Step filter) {
    if (plan.analysis().marks().isOrdered(filter.name())) {
      return Hold.because("a 'before' mark keeps it in its chain");
    }
    return chain.isTight() ? Hold.because(Hold.COULD_HANG) : Optional.empty();
  }

  static boolean isFilter(Chain chain, Step step) {
    return chain.tasks().get(chain.steps().indexOf(step)).isFilter();
  }

  /** The lifted filter, reading its fields by the names that they have where the chain starts. */
  Piece head() {
    return head;
  }

  Rewiring edits() {
    return edits;
  }

  /** A new filter that passes the same rows and names no target, if one can be made. */
  Optional<Step> copy(String name) {
    Step step = head.task.step();
    return Placement.namesTargets(head.task.facts())
        ? head.filter().map(filter -> Conjunction.filter(name, filter.in(step).terms()))
        : Optional.of(step.copyNamed(name));
  }

  /** Wires the rest of the chain, and returns the step that its entries must reach. */
  Step layRest() {
    return edits.layAfterEntries(chain, Arrangement.put(edits, rest));
  }

  /** Makes the lifted filter, once it has been put, name another step as its working target. */
  void sendTo(Step successor) {
    if (head.task.step().key().equals(head.origin.key())) {
      edits.relink(head.origin, chain.analysis().liveOutputs(head.origin).get(0).to(), successor);
    }
  }

  /** Says which steps of the chain no longer get the rows that the filter drops. */
  List<String> caveats() {
    List<Step> spared = new ArrayList<>();
    for (Piece piece : rest) {
      if (piece.position < head.position && piece.task.facts().throwReason().isPresent()) {
        spared.add(piece.task.step());
      }
    }
    List<String> caveats = new ArrayList<>();
    if (!spared.isEmpty()) {
      caveats.add(Narration.noLongerFails(head.task.step(), spared));
    }
    return caveats;
  }
}
