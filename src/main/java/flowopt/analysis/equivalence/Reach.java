package flowopt.analysis.equivalence;

import flowopt.analysis.AssertedFact;
import flowopt.analysis.Objection;
import flowopt.ktr.Step;
import flowopt.steps.Digest;
import flowopt.steps.RowOrder;
import flowopt.steps.Rows;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape.Trait;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Which other rows a step's result for one row depends on, and in what order it writes its rows.
 */
final class Reach {
  /** Stands for those rows, and for as much of their order as counts. Empty if there are none. */
  String window = "";

  Ordering order;

  private final Meaning meaning;
  private final StepFacts facts;
  private final Step step;
  private final Selection rows;

  /** The function gives a column's cell with the flags that the step has set. */
  Reach(Meaning meaning, StepFacts facts, Relation in, Function<Column, Cell> stamped) {
    this.meaning = meaning;
    this.facts = facts;
    step = facts.step();
    rows = in.rows;
    order = in.order;
    if (facts.worksRowByRow()) {
      return;
    }
    if (!meaning.analysis.hasOneCopy(step)
        || facts.sequenceReason().isPresent()
        || (!facts.sorts() && !facts.keyed().isPresent())) {
      reachAll(meaning.holds(step, AssertedFact.ORDER_DOES_NOT_MATTER));
    } else {
      if (facts.sorts()) {
        sort(facts.sortKeys().stream().map(stamped).collect(Collectors.toList()));
      }
      if (facts.keyed().isPresent()) {
        group(facts.keys().stream().map(stamped).collect(Collectors.toList()));
      }
    }
    if (facts.scramblesOrder() || (facts.sorts() && !meaning.analysis.hasOneCopy(step))) {
      meaning.note(
          step,
          Objection.because(step + " writes its rows in an order that changes with their number"));
      order = order.changedBy(Digest.of(facts.settings(), rows.id()));
    }
  }

  private void reachAll(boolean inAnyOrder) {
    facts
        .sequenceReason()
        .ifPresent(
            reason ->
                meaning.note(step, Objection.because(step + " must get the same rows: " + reason)));
    window =
        Digest.of(
            rows.id(), order.seen(inAnyOrder ? RowOrder.UNSEEN : RowOrder.DECISIVE), step.copies());
  }

  private void sort(List<Cell> keys) {
    if (meaning.holds(step, AssertedFact.TIES_DO_NOT_MATTER)) {
      order = Ordering.by(keys);
      return;
    }
    double expected = meaning.reading.rowsAt(step);
    boolean fits = facts.fitsBuffer(expected);
    meaning.note(step, fits ? Objection.tiesDecide(step) : Objection.spills(facts, expected));
    order = order.sorted(keys, Digest.of(facts.settings(), rows.id()), fits);
  }

  /** A test that treats all rows of a key alike may as well be made after the step. */
  private void group(List<Cell> cells) {
    Keys keys = new Keys(cells, facts.hasExactKeys());
    boolean adjacent = facts.sorts() || facts.keyed().get() == Rows.Keyed.ADJACENT;
    OptionalInt sortedOn = adjacent ? keys.sortedOn(order.keys) : OptionalInt.empty();
    if (adjacent && !sortedOn.isPresent()) {
      meaning.note(step, Objection.unsorted(step));
      reachAll(false);
      return;
    }
    RowOrder level =
        keys.areExact() || facts.keysFixRow() ? facts.orderWithinIdenticalKey() : RowOrder.DECISIVE;
    boolean anyOrder = !adjacent && meaning.holds(step, AssertedFact.ORDER_DOES_NOT_MATTER);
    Selection rest = rows.without(test -> keys.fix(test) || (facts.keysFixRow() && isSteady(test)));
    window = Digest.of(keys, rest.id(), order.seen(anyOrder ? RowOrder.UNSEEN : level));
    if (sortedOn.isPresent() && facts.drops()) {
      order = Ordering.by(order.keys.subList(0, sortedOn.getAsInt()));
    }
  }

  private static boolean isSteady(Term test) {
    return test.isPure
        && test.operands.stream().noneMatch(operand -> operand.cell.shape.has(Trait.VOLATILE));
  }
}
