package flowopt.analysis;

import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Handover;
import flowopt.steps.Read;
import flowopt.steps.RowOrder;
import flowopt.steps.Rows;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * The one definition of when two steps of a chain may change places: every row that left the chain
 * still leaves it, with the same values and in the same order, and nothing new can fail or hang.
 *
 * <p>{@code lookup > filter} commutes if the filter reads nothing that the lookup adds. {@code add
 * sequence > filter} does not: the surviving rows would get other numbers.
 *
 * <p>Any order of the chain in which all held pairs keep their order is legal, once filters follow
 * renamed fields, field lists pass on what now precedes them, and the column order is restored.
 */
public final class Commutation {
  private final Chain chain;
  private final List<Task> tasks;
  private final Marks marks;
  private final ToDoubleFunction<Step> expectedRows;
  private final RowOrder[] orderAfter;
  private final Map<Value, Task> producers = new HashMap<>();
  private final boolean tight;
  private final boolean layoutFixed;
  private int lastReaderOfAll = -1;

  /**
   * The tasks are the chain's own, or those with filters cut into their terms. The function gives
   * the rows that reach a sort in a full run.
   */
  public Commutation(
      Chain chain, List<Task> tasks, Marks marks, ToDoubleFunction<Step> expectedRows) {
    this.chain = chain;
    this.tasks = tasks;
    this.marks = marks;
    this.expectedRows = expectedRows;
    Demand demand = chain.analysis().demand();
    tight = chain.isTight();
    layoutFixed = chain.output().isOpen() && demand.seesLayout(chain.exits());
    orderAfter = new RowOrder[tasks.size()];
    RowOrder order = demand.orderAfter(chain.last());
    for (int i = tasks.size() - 1; i >= 0; i--) {
      Task task = tasks.get(i);
      orderAfter[i] = order;
      order = Demand.orderBefore(task.facts(), task.in(), order, marks);
      task.facts().created().forEach(column -> producers.put(column.value(), task));
      lastReaderOfAll = task.facts().readsAll() ? Math.max(lastReaderOfAll, i) : lastReaderOfAll;
    }
  }

  /** Why the task at {@code first} must stay ahead of the later one at {@code second}. */
  public Optional<Objection> hold(int first, int second) {
    Task a = tasks.get(first);
    Task b = tasks.get(second);
    Optional<Objection> hold = FieldHazards.between(a, b);
    hold = hold.isPresent() ? hold : layout(a, b, second);
    hold = hold.isPresent() ? hold : hang(a, b);
    hold = hold.isPresent() ? hold : rows(first, second);
    hold = hold.isPresent() ? hold : timing(a, b);
    hold = hold.isPresent() ? hold : timing(b, a);
    return hold.isPresent() ? hold : failure(a, b);
  }

  private Optional<Objection> layout(Task a, Task b, int second) {
    if (second == tasks.size() - 1 && Placement.namesTargets(a.facts()) && chain.fansOut()) {
      return Objection.because(a + " names its target, so it cannot feed all that " + b + " feeds");
    }
    // A step that copies the row shields the shared array from the steps after it.
    if (touchesArray(a)
        && touchesArray(b)
        && (a.in().sharesArrays() || a.out().sharesArrays() || b.out().sharesArrays())) {
      return Objection.because("both write to rows that another step still holds");
    }
    if (!a.facts().changesFields() || !b.facts().changesFields()) {
      return Optional.empty();
    }
    if (second < lastReaderOfAll) {
      return Objection.because(tasks.get(lastReaderOfAll) + " sees the order of their columns");
    }
    return layoutFixed && a.shapesLayout() && b.shapesLayout()
        ? Objection.because(
            "a later step sees the order of their columns, which cannot be restored while the"
                + " source's columns are unknown")
        : Optional.empty();
  }

  private static boolean touchesArray(Task task) {
    return task.facts().changesFields() || task.facts().sharesArrays();
  }

  private Optional<Objection> hang(Task a, Task b) {
    // A filter that passes a one-to-one step only makes room; any other swap can take room away.
    // A step that holds a group until the next one starts would wait for the next that survives.
    boolean holdsSomeRows = !a.facts().worksRowByRow() && !a.facts().blocks();
    boolean makesRoom =
        !holdsSomeRows
            && b.drops()
            && b.facts().worksRowByRow()
            && !a.drops()
            && !a.facts().multiplies();
    boolean unbuffers =
        (a.facts().blocks() && sharesItsSource(b)) || (b.facts().blocks() && sharesItsSource(a));
    return unbuffers || (tight && (!makesRoom || b.facts().multiplies() || sharesItsSource(b)))
        ? Objection.because(Objection.COULD_HANG)
        : Optional.empty();
  }

  private boolean sharesItsSource(Task task) {
    Analysis analysis = chain.analysis();
    for (Hop hop : analysis.flow().inputs(task.step())) {
      if (analysis.isInfoHop(hop) && analysis.waits().isOnRing(hop)) {
        return true;
      }
    }
    return false;
  }

  private Optional<Objection> timing(Task lookup, Task holder) {
    return holder.facts().holdsRowsBack()
            && chain.analysis().placement().readsWhatMayChange(lookup.step())
        ? Objection.racesWithWriter(lookup.step(), holder + " holds rows back")
        : Optional.empty();
  }

  private static Optional<Objection> failure(Task a, Task b) {
    Optional<String> reason = b.facts().throwReason();
    return a.drops() && reason.isPresent()
        ? Objection.unless(
            b.step(),
            AssertedFact.NEVER_FAILS,
            b + " could fail on rows that " + a + " drops: " + reason.get())
        : Optional.empty();
  }

  private Optional<Objection> rows(int first, int second) {
    Task a = tasks.get(first);
    Task b = tasks.get(second);
    if (a.facts().worksRowByRow() && b.facts().worksRowByRow()) {
      return rowByRow(a, b);
    }
    if (!a.facts().worksRowByRow() && !b.facts().worksRowByRow()) {
      return Objection.because(a + " and " + b + " both depend on the order of their rows");
    }
    boolean upwards = b.facts().worksRowByRow();
    Task mover = upwards ? b : a;
    Task whole = upwards ? a : b;
    boolean oneToOne = !mover.drops() && !mover.facts().multiplies();
    if (mover.facts().isVolatile()) {
      return Objection.because(mover + " gives another value each time that it runs");
    }
    if (!oneToOne && whole.facts().sequenceReason().isPresent()) {
      return Objection.because(
          mover
              + " changes the rows that "
              + whole
              + " sees: "
              + whole.facts().sequenceReason().get());
    }
    boolean shrinksIt = upwards ? !mover.facts().multiplies() : !mover.drops();
    boolean plainSort = whole.facts().sorts() && !whole.drops();
    if (!oneToOne && (!shrinksIt || (!upwards && !plainSort))) {
      return Objection.because(mover + " changes the number of rows that reach " + whole);
    }
    List<Column> brought = brought(mover, upwards);
    Optional<Column> untyped =
        brought.stream().filter(column -> column.type() == FieldType.UNKNOWN).findFirst();
    if (untyped.isPresent() && whole.facts().handover() != Handover.UNTOUCHED) {
      return Objection.because(
          whole
              + " copies or stores whole rows, which fails if "
              + untyped.get()
              + " holds a value of another type");
    }
    Optional<Objection> hold = Optional.empty();
    if (whole.facts().keyed().isPresent() && (!oneToOne || whole.facts().carrier().isPresent())) {
      hold = keyed(whole, mover, orderAfter[first]);
    } else if (!oneToOne && !plainSort) {
      hold =
          Objection.because(
              whole + " holds back or reorders the rows that " + mover + " picks from");
    }
    if (hold.isPresent() || !whole.facts().sorts()) {
      return hold;
    }
    hold = ties(whole, orderAfter[upwards ? first : second]);
    return hold.isPresent() ? hold : memory(whole, brought);
  }

  private Optional<Objection> memory(Task sort, List<Column> brought) {
    return brought.stream()
        .filter(column -> !column.shape().isShared() && sort.facts().fillsMemory())
        .filter(column -> !marks.holds(sort.step().name(), AssertedFact.FITS_IN_MEMORY))
        .findFirst()
        .flatMap(column -> Objection.widens(sort.step(), column.toString()));
  }

  /** The columns that the step which the mover passes would get, and did not before. */
  private static List<Column> brought(Task mover, boolean upwards) {
    Schema before = upwards ? mover.facts().input() : mover.facts().output();
    List<Column> columns =
        new ArrayList<>((upwards ? mover.facts().output() : mover.facts().input()).columns());
    columns.removeIf(column -> before.holding(column.value()).isPresent());
    return columns;
  }

  private boolean fitsBuffer(Task sort) {
    return sort.facts().fitsBuffer(expectedRows.applyAsDouble(sort.step()));
  }

  private static Optional<Objection> rowByRow(Task a, Task b) {
    if (a.facts().multiplies() && b.facts().multiplies()) {
      return Objection.because("both multiply rows, which would come out in another order");
    }
    return (a.facts().multiplies() && b.facts().isVolatile())
            || (b.facts().multiplies() && a.facts().isVolatile())
        ? Objection.because("one multiplies rows and the other gives each row a value of its own")
        : Optional.empty();
  }

  /** A step passes a grouping step if it does the same to all rows of a key. */
  private Optional<Objection> keyed(Task group, Task mover, RowOrder seen) {
    StepFacts facts = group.facts();
    if (mover.facts().readsAll()) {
      return Objection.because(mover + " reads more than the keys of " + group);
    }
    for (Read read : mover.facts().reads()) {
      if (facts.keysFixRow() && !read.column().shape().has(Shape.Trait.VOLATILE)) {
        continue;
      }
      if (!isFixedByKeys(read.value(), facts.keys(), true)) {
        String reason = mover + " reads " + read.column() + ", which is not a key of " + group;
        return facts.keepsFirstOfKey() && !facts.keysFixRow()
            ? Objection.unless(group.step(), AssertedFact.IDENTICAL_DUPLICATES, reason)
            : Objection.because(reason);
      }
      if (!isFixedByKeys(read.value(), facts.keys(), mover.facts().respectsEquality())) {
        return Objection.because(
            mover
                + " can tell apart keys that "
                + group
                + " treats as one, such as null and empty text");
      }
    }
    if (!mover.drops()) {
      return Optional.empty();
    }
    if (facts.keyed().get() == Rows.Keyed.ADJACENT && !group.in().isClusteredOn(facts.keys())) {
      return Objection.unsorted(group.step());
    }
    return facts.scramblesOrder() && seen != RowOrder.UNSEEN
        ? Objection.because(group + " writes its rows in an order that changes with their number")
        : Optional.empty();
  }

  private boolean isFixedByKeys(Value value, List<Column> keys, boolean equalIsEnough) {
    for (Column key : keys) {
      if (key.value().equals(value)) {
        return equalIsEnough || key.shape().equalMeansIdentical();
      }
    }
    Task producer = producers.get(value);
    if (producer == null) {
      return false;
    }
    StepFacts facts = producer.facts();
    return facts.worksRowByRow()
        && !facts.isVolatile()
        && !facts.multiplies()
        && !facts.readsAll()
        && !facts.overwrites()
        && facts.reads().stream().allMatch(read -> isFixedByKeys(read.value(), keys, false));
  }

  private Optional<Objection> ties(Task sort, RowOrder after) {
    RowOrder ties = Demand.ties(sort.facts(), after, marks);
    if (ties == RowOrder.DECISIVE) {
      return Objection.tiesDecide(sort.step());
    }
    return ties != RowOrder.SEEN || fitsBuffer(sort)
        ? Optional.empty()
        : Objection.spills(sort.facts(), expectedRows.applyAsDouble(sort.step()));
  }

  /** Whether a step may pass the task only because it is a sort whose input fits its buffer. */
  public boolean reliesOnBuffer(int task) {
    StepFacts facts = tasks.get(task).facts();
    return facts.sorts() && Demand.ties(facts, orderAfter[task], marks) == RowOrder.SEEN;
  }
}
