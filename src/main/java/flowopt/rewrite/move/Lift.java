package flowopt.rewrite.move;

import flowopt.analysis.Chain;
import flowopt.analysis.Objection;
import flowopt.analysis.Placement;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.StepFacts;
import flowopt.steps.route.Conjunction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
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
   * Lifts the wanted terms that nothing in the chain holds back. If some of them can fail and some
   * cannot, a second lift takes only the latter.
   */
  static List<Lift> of(Plan plan, Chain chain, Step filter, Predicate<StepFacts> wanted) {
    Pieces pieces = new Pieces(plan, chain, Pieces.Cut.TERMS);
    Set<BitSet> choices = new LinkedHashSet<>();
    choices.add(free(pieces, filter, wanted));
    choices.add(free(pieces, filter, wanted.and(term -> !term.throwReason().isPresent())));
    List<Lift> lifts = new ArrayList<>();
    for (BitSet lifted : choices) {
      int[] order =
          IntStream.concat(
                  lifted.stream(), IntStream.range(0, pieces.size()).filter(i -> !lifted.get(i)))
              .toArray();
      Rewiring edits = new Rewiring(plan);
      if (!lifted.isEmpty()) {
        Arrangement.of(
                chain, pieces.fuse(order, lifted.cardinality(), edits::freeName), edits::freeName)
            .ifPresent(arranged -> lifts.add(new Lift(chain, arranged.pieces(), edits)));
      }
    }
    return lifts;
  }

  private static BitSet free(Pieces pieces, Step filter, Predicate<StepFacts> wanted) {
    BitSet lifted = new BitSet();
    for (int i = 0; i < pieces.size(); i++) {
      BitSet blockers = pieces.ahead(i);
      blockers.andNot(lifted);
      Piece piece = pieces.get(i);
      lifted.set(
          i, piece.origin.equals(filter) && blockers.isEmpty() && wanted.test(piece.task.facts()));
    }
    return lifted;
  }

  static boolean isFilter(Chain chain, Step step) {
    return chain.tasks().get(chain.steps().indexOf(step)).isFilter();
  }

  /**
   * Refuses for a step that the user has put in order with another, and else gives the attempts.
   */
  static List<Attempt> unlessOrdered(Plan plan, Step step, List<Attempt> attempts) {
    return attempts.isEmpty() || !plan.analysis().marks().isOrdered(step.name())
        ? attempts
        : Collections.singletonList(
            Attempt.refused(
                step,
                "leave its chain",
                Objection.because("a 'before' mark keeps it there").get()));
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
