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
import flowopt.rewrite.trim.Traces;
import flowopt.steps.Column;
import flowopt.steps.Schema;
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

  @Override
  public boolean onlySaves() {
    return true;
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
        || !RemoveNeedlessSort.isPlain(analysis, sort)
        || !new HashSet<>(facts.keys()).equals(new HashSet<>(analysis.facts(sort).sortKeys()))) {
      return Collections.emptyList();
    }
    Chain chain = analysis.chainOf(group).get();
    Step hashed = new Step(group.xml().with("type", "MemoryGroupBy"));
    Optional<Hold> hold =
        objection(analysis, chain, sort, group, chain.place(hashed, analysis.input(sort), group));
    if (hold.isPresent()) {
      return Attempt.refusal(group, "group in memory", hold.get());
    }
    List<Step> order = new ArrayList<>(chain.steps());
    Collections.swap(order, order.indexOf(sort), order.indexOf(group));
    order.replaceAll(step -> step.equals(group) ? hashed : step);
    boolean sorted = analysis.demand().orderAfter(group) != RowOrder.UNSEEN;
    return new Rewiring(plan)
        .reliesOnTheRest()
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
      Analysis analysis, Chain chain, Step sort, Step group, Task hashed) {
    StepFacts was = analysis.facts(group);
    StepFacts now = hashed.facts();
    if (now.fixedReason().isPresent()
        || group.xml().all("fields/field").stream()
            .anyMatch(field -> dependsOnTheStep(field, was, analysis.facts(sort)))
        || !sameColumns(analysis, group, chain.place(sort, hashed.out(), sort).facts().output())
        || (now.throwsOnCleanValues() && !was.throwsOnCleanValues())) {
      return Hold.because("Memory group by lacks one of its aggregates, or treats it otherwise");
    }
    if (chain.isTight()
        || analysis.marks().isOrdered(group.name())
        || analysis.marks().isOrdered(sort.name())) {
      return Hold.because("a mark or the streams around it keep it behind " + sort);
    }
    if (!was.hasExactKeys() || !now.hasExactKeys()) {
      return Hold.unless(
          group, Fact.EXACT_KEYS, "a hash table could tell apart keys that sort as equal");
    }
    return unless(analysis, group, Fact.FITS_IN_MEMORY, "its groups may not fit in memory");
  }

  /** A sum of lazy values is marked as lazy if all were null, which a file cannot tell. */
  private static boolean sameColumns(Analysis analysis, Step group, Schema sorted) {
    List<Column> was = analysis.facts(group).output().columns();
    boolean same = was.size() == sorted.columns().size();
    for (int i = 0; same && i < was.size(); i++) {
      Column old = was.get(i);
      Column now = sorted.columns().get(i);
      same =
          now.equals(old)
              || (now.equals(old.shaped(old.shape().with(Shape.Trait.LAZY)))
                  && !Traces.isSeen(analysis, group, old, false));
    }
    return same;
  }

  /**
   * Group by counts no distinct values as null, not 0. Only Memory group by skips empty text when
   * it looks for the least, first or last value, and it gets a key as it was before the sort.
   */
  private static boolean dependsOnTheStep(Element aggregate, StepFacts group, StepFacts sort) {
    String kind = aggregate.text("type");
    Optional<Column> subject = group.input().find(aggregate.text("subject"));
    boolean mayBeEmpty =
        subject
            .filter(text -> text.type().mayBeText() && !text.shape().has(Shape.Trait.EXACT))
            .isPresent();
    return kind.equalsIgnoreCase("COUNT_DISTINCT")
        || (mayBeEmpty && kind.matches("(?i)MIN|FIRST|LAST"))
        || (subject.filter(sort.altered()::contains).isPresent()
            && !kind.matches("(?i)COUNT_(ALL|ANY)"));
  }
}
