package flowopt.analysis;

import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.RowOrder;
import flowopt.steps.Rows;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import flowopt.steps.field.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/** What the steps downstream of a hop can see of its rows: their columns, layout and order. */
public final class Demand {
  private final Analysis analysis;
  private final Set<Hop> layoutSeen = new HashSet<>();

  /** The hops whose every column reaches, untouched, a step that takes whole rows. */
  private final Set<Hop> wholeSeen = new HashSet<>();

  private final Map<Hop, RowOrder> orders = new HashMap<>();
  private final Map<Value, List<Step>> users = new HashMap<>();

  Demand(Analysis analysis) {
    this.analysis = analysis;
    List<Step> steps = analysis.steps();
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      StepFacts facts = analysis.facts(step);
      facts
          .mentioned()
          .forEach(value -> users.computeIfAbsent(value, key -> new ArrayList<>(1)).add(step));
      boolean layoutAfter =
          seesLayout(analysis.flow().outputs(step)) && !facts.carrier().isPresent();
      for (Hop hop : analysis.flow().inputs(step)) {
        boolean info = analysis.isInfoHop(hop);
        if (takesWholeRows(hop) || (layoutAfter && !info)) {
          layoutSeen.add(hop);
        }
        if (takesWholeRows(hop)
            || (!info
                && facts.onlyAdds()
                && !Collections.disjoint(wholeSeen, analysis.flow().outputs(step)))) {
          wholeSeen.add(hop);
        }
        orders.put(hop, info ? orderOfInfo(step) : orderBefore(hop));
      }
    }
  }

  /** Whether the receiving step depends on every column of the hop, in its position. */
  private boolean takesWholeRows(Hop hop) {
    Step step = hop.to();
    StepFacts facts = analysis.facts(step);
    if (step.isSpreadOut() || hop.from().isSpreadOut()) {
      return true;
    }
    if (analysis.isDeadEnd(step) || (analysis.isInfoHop(hop) && facts.isUnderstood())) {
      return false;
    }
    if (analysis.placement().seesWholeRows(step)) {
      return true;
    }
    if (facts.join().isPresent()) {
      return renamesClashes(facts);
    }
    return analysis.mainInputs(step).size() > 1
        || (facts.rebuildsRow() && !analysis.flow().outputs(step).isEmpty());
  }

  /** Which column of a join gets which suffix depends on all the others. */
  private boolean renamesClashes(StepFacts join) {
    Set<String> names = new HashSet<>();
    for (Hop hop : analysis.flow().inputs(join.step())) {
      if (analysis.stream(hop).schema().isOpen()) {
        return true;
      }
      for (Column column : analysis.stream(hop).schema().columns()) {
        if (!names.add(column.key())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Of several rows with one key, a Stream lookup keeps the last. */
  private RowOrder orderOfInfo(Step step) {
    return analysis.facts(step).lookup().isPresent()
            && analysis.marks().holds(step.name(), AssertedFact.ONE_ROW_PER_KEY)
        ? RowOrder.UNSEEN
        : RowOrder.DECISIVE;
  }

  private RowOrder orderBefore(Hop hop) {
    Step step = hop.to();
    StepFacts facts = analysis.facts(step);
    if (analysis.isDeadEnd(step)) {
      return RowOrder.UNSEEN;
    }
    if (analysis.joinsSortedRows(facts)) {
      return orderAfter(step).or(RowOrder.SEEN);
    }
    RowOrder order =
        facts.concatenates() && !analysis.isTarget(step)
            ? orderAfter(step)
            : orderBefore(facts, analysis.input(step), orderAfter(step), analysis.marks());
    if (!analysis.hasOneCopy(step) && !facts.worksRowByRow()) {
      return RowOrder.DECISIVE;
    }
    return analysis.handlesErrors(step)
            || analysis.placement().isWatched(step)
            || !analysis.hasOneCopy(step)
        ? order.or(RowOrder.SEEN)
        : order;
  }

  /** What is seen of the order of a step's input, given what is seen of its output's. */
  static RowOrder orderBefore(StepFacts step, Stream input, RowOrder after, Marks marks) {
    RowOrder withinKey = step.orderWithinKey();
    if (step.sorts()) {
      RowOrder ties = ties(step, after, marks);
      return ties == RowOrder.BY_KEY ? RowOrder.UNSEEN : ties;
    }
    if (step.keyed().equals(Optional.of(Rows.Keyed.ADJACENT))) {
      RowOrder own = withinKey.or(RowOrder.BY_KEY);
      return !input.isClusteredOn(step.keys())
          ? RowOrder.DECISIVE
          : step.drops() ? own : own.or(after);
    }
    if (marks.holds(step.step().name(), AssertedFact.ORDER_DOES_NOT_MATTER)) {
      return after;
    }
    if (step.keyed().isPresent()) {
      return withinKey.or(after == RowOrder.BY_KEY ? RowOrder.SEEN : after);
    }
    if (step.effectReason().isPresent()) {
      return after.or(step.recordsOrder() ? RowOrder.SEEN : RowOrder.DECISIVE);
    }
    return step.worksRowByRow() ? after : RowOrder.DECISIVE;
  }

  /** What depends on the order of a sort's ties, given what is seen of its output's order. */
  static RowOrder ties(StepFacts sort, RowOrder after, Marks marks) {
    return marks.holds(sort.step().name(), AssertedFact.TIES_DO_NOT_MATTER)
        ? RowOrder.UNSEEN
        : sort.drops() ? sort.orderWithinKey() : after;
  }

  /** How much is seen of the order in which the step writes its rows. */
  public RowOrder orderAfter(Step step) {
    List<Hop> outputs = analysis.flow().outputs(step);
    boolean dealsInTurn =
        outputs.size() > 1 && step.distributes() && !Placement.namesTargets(analysis.facts(step));
    RowOrder order = dealsInTurn ? RowOrder.DECISIVE : RowOrder.UNSEEN;
    for (Hop hop : outputs) {
      order = order.or(orders.getOrDefault(hop, RowOrder.DECISIVE));
    }
    return order;
  }

  /** Whether anything beyond these hops sees which columns they have, and in what order. */
  public boolean seesLayout(List<Hop> hops) {
    return !Collections.disjoint(layoutSeen, hops);
  }

  /** Whether anything beyond the hop would behave differently if the column were not there. */
  public boolean needs(Hop start, Column column) {
    return needs(start, column, (step, seen) -> false);
  }

  /** As above, if the steps that the test excuses were edited so as not to name the column. */
  public boolean needs(Hop start, Column column, BiPredicate<Step, Column> excused) {
    Set<Hop> visited = new HashSet<>(Collections.singleton(start));
    Deque<Hop> open = new ArrayDeque<>(visited);
    while (!open.isEmpty()) {
      Hop hop = open.remove();
      Optional<Column> here = analysis.stream(hop).schema().holding(column.value());
      if (!here.isPresent()) {
        continue;
      }
      StepFacts facts = analysis.facts(hop.to());
      if (wholeSeen.contains(hop)
          || analysis.isInfoHop(hop)
          || (facts.mentioned().contains(column.value()) && !excused.test(hop.to(), here.get()))
          || facts.isSensitiveTo(here.get().name())
          || isJoinKey(hop.to(), column)) {
        return true;
      }
      for (Hop next : analysis.flow().outputs(hop.to())) {
        if (visited.add(next)) {
          open.add(next);
        }
      }
    }
    return false;
  }

  private boolean isJoinKey(Step step, Column column) {
    return analysis
        .facts(step)
        .join()
        .filter(
            join ->
                java.util.stream.Stream.concat(
                        join.left().keys().stream(), join.right().keys().stream())
                    .anyMatch(key -> key.value().equals(column.value())))
        .isPresent();
  }

  /** The steps that name a value, on whatever branch. */
  public List<Step> usersOf(Value value) {
    return users.getOrDefault(value, Collections.emptyList());
  }
}
