package flowopt.analysis;

import flowopt.steps.Rows;
import flowopt.steps.StepFacts;
import java.util.Optional;

/**
 * How much of the order of a hop's rows anything downstream can see. Declared from least to most.
 */
public enum RowOrder {
  UNSEEN,
  /** Only the order by the keys of the sort upstream, not the order of its ties. */
  BY_KEY,
  SEEN;

  /** What is seen of a step's input, given what is seen of its output. */
  static RowOrder before(StepFacts step, Stream input, RowOrder after, Marks marks) {
    boolean orderFree = step.ignoresOrderWithinKey();
    if (step.sorts() && step.keysFixRow()) {
      return UNSEEN;
    }
    if (step.sorts() && !step.drops() && !step.sequenceReason().isPresent()) {
      boolean tiesFree = marks.holds(step.step().name(), Fact.TIES_DO_NOT_MATTER);
      return after == SEEN && !tiesFree ? SEEN : UNSEEN;
    }
    if (step.keyed().equals(Optional.of(Rows.Keyed.ADJACENT))) {
      boolean onePerKey = step.carrier().isPresent() || step.keysFixRow();
      return orderFree && onePerKey && input.isClusteredOn(step.keys()) ? BY_KEY : SEEN;
    }
    if (marks.holds(step.step().name(), Fact.ORDER_DOES_NOT_MATTER)) {
      return after;
    }
    if (step.keyed().isPresent()) {
      return orderFree && after == UNSEEN ? UNSEEN : SEEN;
    }
    return step.worksRowByRow() && !step.effectReason().isPresent() ? after : SEEN;
  }

  RowOrder or(RowOrder other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
