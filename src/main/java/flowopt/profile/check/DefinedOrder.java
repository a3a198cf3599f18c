package flowopt.profile.check;

import flowopt.analysis.Analysis;
import flowopt.analysis.AssertedFact;
import flowopt.analysis.Stream;
import flowopt.analysis.Topology;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.run.Ties;
import flowopt.steps.RowOrder;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How much of the order of a target's rows is defined. Streams that meet interleave by timing, and
 * a sort behind them defines the order again but for its ties. A run shows where those are.
 */
final class DefinedOrder {
  private final Analysis analysis;
  private final Step target;
  private final List<Ties> seen;

  /** The hops before the target whose rows come in one order on every run. */
  private final Set<Hop> ordered = new HashSet<>();

  private final List<Step> path;

  /** With the ties that a run saw; with none, sorts behind a union count as unordered. */
  DefinedOrder(Analysis analysis, Step target, List<Ties> seen) {
    this.analysis = analysis;
    this.target = target;
    this.seen = seen;
    Set<Step> upstream = Topology.upstream(analysis.flow(), target);
    path =
        analysis.steps().stream()
            .filter(step -> upstream.contains(step) || step.equals(target))
            .collect(Collectors.toList());
    for (Step step : path) {
      boolean keeps = readsInOrder(step) && !userGaveUpTies(step);
      for (Hop hop : analysis.flow().outputs(step)) {
        if (keeps || tiesOn(hop).filter(ties -> ties.tied.isEmpty()).isPresent()) {
          ordered.add(hop);
        }
      }
    }
  }

  /** The hops whose ties a run has to find. */
  List<Ties> unknownTies() {
    List<Ties> wanted = new ArrayList<>();
    for (Step step : path) {
      for (Hop hop : analysis.flow().inputs(step)) {
        List<String> keys = ordered.contains(hop) ? new ArrayList<>() : sortKeys(hop);
        if (!keys.isEmpty() && analysis.hasOneCopy(hop.from()) && analysis.hasOneCopy(step)) {
          wanted.add(new Ties(hop.from().name(), step.name(), keys));
        }
      }
    }
    return wanted;
  }

  /** Bit i is set if the target's row i may change places with the row before. */
  BitSet interchangeable(int rows) {
    BitSet loose = new BitSet();
    loose.set(1, Math.max(1, rows));
    List<Hop> inputs = analysis.flow().inputs(target);
    if (inputs.size() != 1
        || !analysis.hasOneCopy(target)
        || analysis.marks().holds(target.name(), AssertedFact.ORDER_DOES_NOT_MATTER)) {
      return loose;
    }
    if (ordered.contains(inputs.get(0))) {
      return new BitSet();
    }
    // Back as far as each row has kept its place, since the keys may be gone by the target.
    while (inputs.size() == 1) {
      Hop hop = inputs.get(0);
      tiesOn(hop).filter(ties -> ties.rows == rows).ifPresent(ties -> loose.and(ties.tied));
      inputs = keepsPlaces(hop.from()) ? analysis.mainInputs(hop.from()) : new ArrayList<>();
    }
    return loose;
  }

  /** Whether a step on the way numbers, picks or adds up rows that reach it in no defined order. */
  boolean valuesDependOnTiming() {
    return analysis.flow().inputs(target).stream().map(analysis::stream).anyMatch(Stream::rowsVary)
        && path.stream()
            .filter(step -> !step.equals(target) && !readsInOrder(step))
            .map(analysis::facts)
            .anyMatch(facts -> facts.sorts() ? facts.drops() : !facts.worksRowByRow());
  }

  private boolean readsInOrder(Step step) {
    List<Hop> inputs = analysis.mainInputs(step);
    boolean inTurn =
        inputs.size() < 2
            || inputs.stream().allMatch(hop -> analysis.facts(step).namesInput(hop.from().key()));
    return inTurn && analysis.hasOneCopy(step) && ordered.containsAll(inputs);
  }

  private boolean keepsPlaces(Step step) {
    StepFacts facts = analysis.facts(step);
    return analysis.hasOneCopy(step)
        && facts.isUnderstood()
        && !(facts.sorts() || facts.scramblesOrder() || facts.multiplies());
  }

  private boolean userGaveUpTies(Step step) {
    return analysis.marks().holds(step.name(), AssertedFact.TIES_DO_NOT_MATTER)
        && analysis.demand().orderAfter(step) == RowOrder.SEEN;
  }

  private List<String> sortKeys(Hop hop) {
    List<String> names = new ArrayList<>();
    Step from = hop.from();
    // The analysis does not vouch for its order, which holds only if its inputs are sorted.
    if (from.is("SortedMerge")) {
      from.xml().all("fields/field").forEach(field -> names.add(field.text("name")));
      return names;
    }
    Stream stream = analysis.stream(hop);
    for (Column key : stream.sortedBy()) {
      stream.schema().holding(key.value()).ifPresent(column -> names.add(column.name()));
    }
    return names;
  }

  private Optional<Ties> tiesOn(Hop hop) {
    return seen.stream().filter(ties -> ties.isOf(hop.from().name(), hop.to().name())).findFirst();
  }
}
