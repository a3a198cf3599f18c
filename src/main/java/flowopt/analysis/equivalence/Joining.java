package flowopt.analysis.equivalence;

import flowopt.analysis.AssertedFact;
import flowopt.analysis.Objection;
import flowopt.ktr.Step;
import flowopt.steps.Digest;
import flowopt.steps.Join;
import flowopt.steps.Lookup;
import flowopt.steps.RowOrder;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A Merge join of sorted rows multiplies the rows of one side by their partners. A test of that
 * side is thus a test of the result, and so is one of the other side if the join is an inner one.
 */
final class Joining {
  private final Meaning meaning;
  private final StepFacts facts;
  private final Step step;
  private final Join join;
  private final Relation left;
  private final Relation right;

  Joining(Meaning meaning, StepFacts facts, Function<String, Relation> named) {
    this.meaning = meaning;
    this.facts = facts;
    step = facts.step();
    join = facts.join().get();
    left = named.apply(join.left().stepKey());
    right = named.apply(join.right().stepKey());
  }

  Relation result() {
    Ordering order = Ordering.of(facts.settings(), Arrays.asList(left.order, right.order));
    if (!meaning.analysis.joinsSortedRows(facts)) {
      meaning.note(
          step,
          Objection.because(
              "the inputs of "
                  + step
                  + " are not known to be sorted, so rows could find other partners"));
      return opaque(order, order.seen(RowOrder.DECISIVE));
    }
    if (meaning.reading.isJoinAsLookup(step)
        && meaning.holds(step, AssertedFact.ONE_ROW_PER_KEY)
        && !join.right().keepsUnmatched()) {
      Lookup lookup = new Lookup("", join.left().keys(), join.right().keys(), true);
      return paired(Match.of(meaning, facts, lookup, left, right), left, left.rows, left.order);
    }
    if (meaning.reading.isJoinAsLookup(step)) {
      meaning.note(
          step,
          Objection.unless(
              step,
              AssertedFact.ONE_ROW_PER_KEY,
              "a key may occur twice in the second input of " + step));
    } else if (join.left().keepsUnmatched() || join.right().keepsUnmatched()) {
      meaning.note(
          step,
          Objection.because("dropped rows would come back from the outer join, filled with nulls"));
    }
    if (join.right().keepsUnmatched()) {
      return join.left().keepsUnmatched() ? opaque(order, "") : multiplied(right, left, order);
    }
    return multiplied(left, right, order.keyedLike(left.order, join.left().keys().size()));
  }

  private Relation multiplied(Relation main, Relation partners, Ordering order) {
    Selection rest = isInner() ? partners.rows.without(test -> test.isPure) : partners.rows;
    Match match = new Match(pairing(rest.id()), main.rows.base);
    List<Term> postponed = new ArrayList<>();
    for (Term test : isInner() ? partners.rows.tests() : Collections.<Term>emptyList()) {
      test.over(operand -> Optional.of(operand.of(match.fetched(operand.cell, true))))
          .ifPresent(postponed::add);
    }
    return paired(match, main, main.rows.withLayer(match.term.id).passing(postponed), order);
  }

  private boolean isInner() {
    return !join.left().keepsUnmatched() && !join.right().keepsUnmatched();
  }

  private Term pairing(String rows) {
    List<Operand> keys = Match.operands(facts, join.left().keys(), left);
    keys.addAll(Match.operands(facts, join.right().keys(), right));
    return new Term(Digest.of(facts.settings(), rows), keys, false, step.toString());
  }

  private Relation paired(Match match, Relation main, Selection rows, Ordering order) {
    return new Relation(
        isInner() ? rows.passing(match.found()) : rows,
        order,
        facts.output(),
        cells((side, cell) -> side.equals(main) ? cell : match.fetched(cell, true)));
  }

  private Relation opaque(Ordering order, String decisiveOrder) {
    String origin = pairing(Digest.of(left.rows.id(), right.rows.id(), decisiveOrder)).id;
    Cells cells =
        cells(
            (side, cell) ->
                new Cell(Term.opaque(origin, side.equals(left), cell.term), cell.shape));
    return new Relation(Selection.of(origin), order, facts.output(), cells);
  }

  private Cells cells(BiFunction<Relation, Cell, Cell> joined) {
    Cells cells = new Cells("");
    int position = 0;
    for (Relation side : Arrays.asList(left, right)) {
      for (Column column : side.schema.columns()) {
        cells.put(
            facts.output().columns().get(position++).value(),
            joined.apply(side, side.cell(column)));
      }
    }
    return cells;
  }
}
