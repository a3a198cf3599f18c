package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.analysis.RowOrder;
import flowopt.analysis.Task;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.trim.RemoveNeedlessSort;
import flowopt.steps.Shape;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/**
 * Turns a sort and a Group by on the same keys into a Memory group by and a sort of the groups. A
 * stable sort leaves each key's rows in their order of arrival, which is what the hash table sees.
 */
final class GroupInMemory extends Tuning {
  @Override
  public String label() {
    return "Memory group by in place of a sort and Group by";
  }

  /** Which formats its aggregates inherit differs between versions. */
  @Override
  public boolean needsProof() {
    return true;
  }

  @Override
  double reach(Plan plan, Step step) {
    return super.reach(plan, step)
        + plan.analysis().previousInChain(step).map(sort -> super.reach(plan, sort)).orElse(0.0);
  }

  @Override
  public List<Attempt> at(Plan plan, Step group) {
    Analysis analysis = plan.analysis();
    StepFacts facts = analysis.facts(group);
    Step sort =
        group.is("GroupBy") && facts.carrier().isPresent()
            ? analysis.previousInChain(group).orElse(null)
            : null;
    if (sort == null
        || !RemoveNeedlessSort.onlySorts(analysis, sort)
        || !new HashSet<>(facts.keys()).equals(new HashSet<>(analysis.facts(sort).sortKeys()))) {
      return Collections.emptyList();
    }
    Chain chain = analysis.chainOf(group).get();
    Step hashed = new Step(group.xml().with("type", "MemoryGroupBy"));
    Optional<Hold> hold =
        objection(plan, chain, sort, group, chain.place(hashed, analysis.input(sort), group));
    if (hold.isPresent()) {
      return Attempt.refusal(group, "group in memory", hold.get());
    }
    List<Step> order = new ArrayList<>(chain.steps());
    Collections.swap(order, order.indexOf(sort), order.indexOf(group));
    order.replaceAll(step -> step.equals(group) ? hashed : step);
    boolean sorted = analysis.demand().orderAfter(group) != RowOrder.UNSEEN;
    return new Rewiring(plan)
        .put(hashed, Costs.ofChanged(plan.forecast().rate(group), group, hashed), group)
        .lay(chain, order)
        .because(
            group,
            group
                + " is now a Memory group by"
                + (sorted ? ", and " + sort + " sorts its groups" : ""),
            "you asserted that its groups fit in memory",
            Collections.emptyList())
        .attempt();
  }

  private static Optional<Hold> objection(
      Plan plan, Chain chain, Step sort, Step group, Task hashed) {
    Analysis analysis = plan.analysis();
    StepFacts was = analysis.facts(group);
    StepFacts now = hashed.facts();
    if (!was.keys().stream().allMatch(key -> key.shape().equalMeansIdentical())) {
      return Hold.because("a hash table could tell apart keys that sort as equal");
    }
    if (now.fixedReason().isPresent()
        || group.xml().all("fields/field").stream().anyMatch(field -> dependsOnTheStep(field, was))
        || !now.output().equals(was.output())
        || now.throwReason().isPresent() != was.throwReason().isPresent()) {
      return Hold.because("Memory group by lacks one of its aggregates, or treats it otherwise");
    }
    if (chain.isTight()
        || analysis.marks().isOrdered(group.name())
        || analysis.marks().isOrdered(sort.name())) {
      return Hold.because("a mark or the streams around it keep it behind " + sort);
    }
    return analysis.marks().holds(group.name(), Fact.FITS_IN_MEMORY)
        ? Optional.empty()
        : Hold.unless(group, Fact.FITS_IN_MEMORY, "its groups may not fit in memory");
  }

  /**
   * Group by counts no distinct values as null, not 0. Only Memory group by skips empty text when
   * it looks for the least, first or last value.
   */
  private static boolean dependsOnTheStep(Element aggregate, StepFacts group) {
    String kind = aggregate.text("type");
    boolean mayBeEmpty =
        group
            .input()
            .find(aggregate.text("subject"))
            .filter(
                subject -> subject.type().mayBeText() && !subject.shape().has(Shape.Trait.EXACT))
            .isPresent();
    return kind.equalsIgnoreCase("COUNT_DISTINCT")
        || (mayBeEmpty && kind.matches("(?i)MIN|FIRST|LAST"));
  }
}
