package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.RowOrder;
import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.profile.cost.Rate;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Column;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Puts subtotals ahead of a Calculator that only prepares keys and products for a Memory group by.
 * Both then work on one row for each group and price.
 */
final class SumFirst extends Tuning {
  @Override
  public String label() {
    return "subtotals ahead of calculations";
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  /** Which formats a sum of counts has differs between versions. */
  @Override
  public boolean needsProof() {
    return true;
  }

  /** What was asserted of the groups says nothing of how many subtotals there are. */
  @Override
  public boolean fitsInMemory(Plan measured) {
    return measured.moves().stream()
        .filter(move -> move.rule().equals(getClass().getSimpleName()))
        .map(move -> measured.flow().step(move.changes().get(0).step()))
        .allMatch(
            subtotals ->
                Memory.isSmall(
                    measured,
                    subtotals,
                    measured.forecast().rowsOut(subtotals),
                    measured.analysis().facts(subtotals).output().columns().size()));
  }

  @Override
  public List<Attempt> at(Plan plan, Step group) {
    Analysis analysis = plan.analysis();
    Step calculator =
        group.is("MemoryGroupBy") ? analysis.previousInChain(group).orElse(null) : null;
    Optional<Totals> totals =
        calculator != null && maySplit(analysis, calculator, group)
            ? Totals.of(analysis, calculator, group)
            : Optional.empty();
    return calculator != null && totals.isPresent()
        ? rewrite(plan, calculator, group, totals.get())
        : Collections.emptyList();
  }

  /** The groups come in another order, each with the keys of another of its rows. */
  private static boolean maySplit(Analysis analysis, Step calculator, Step group) {
    StepFacts facts = analysis.facts(calculator);
    return calculator.is("Calculator")
        && facts.worksRowByRow()
        && !facts.isVolatile()
        && !facts.readsAll()
        && !facts.input().isOpen()
        && !facts.input().hasDuplicateNames()
        && !analysis.input(calculator).sharesArrays()
        && analysis.mainInputs(calculator).stream().noneMatch(hop -> hop.from().is(group.type()))
        && !analysis.chainOf(group).get().isTight()
        && analysis.facts(group).hasExactKeys()
        && analysis.demand().orderAfter(group) == RowOrder.UNSEEN;
  }

  private static List<Attempt> rewrite(Plan plan, Step calculator, Step group, Totals totals) {
    List<Element> keys = new ArrayList<>();
    totals.keys.forEach(key -> keys.add(Element.of("field").with("name", key.name())));
    List<Element> parts = new ArrayList<>();
    totals.amounts.stream()
        .map(Column::name)
        .forEach(
            name ->
                parts.add(
                    Element.of("field")
                        .with("aggregate", name)
                        .with("subject", name)
                        .with("type", "SUM")));
    Element xml = group.xml();
    for (Element aggregate : group.xml().all("fields/field")) {
      if (Totals.counts(aggregate)) {
        String part = aggregate.text("aggregate") + " (part)";
        parts.add(aggregate.copy().with("aggregate", part));
        xml = xml.replace(aggregate, aggregate.with("subject", part).with("type", "SUM"));
      }
    }
    Rewiring edits = new Rewiring(plan).reliesOnTheRest();
    Step subtotals =
        Step.create(
            edits.freeName(group.name() + " (subtotals)"),
            group.type(),
            Element.leaf("give_back_row", "N"),
            Element.of("group", keys),
            Element.of("fields", parts));
    Chain chain = plan.analysis().chainOf(group).get();
    List<Step> order = new ArrayList<>(chain.steps());
    order.add(order.indexOf(calculator), subtotals);
    Rate rate = plan.forecast().rate(group);
    edits
        .put(subtotals, rate)
        .put(new Step(xml), rate.with(Collections.emptyList()))
        .lay(chain, order)
        .because(
            subtotals,
            subtotals + " adds up rows ahead of " + calculator,
            group + " only counts them, and sums whole numbers and their products with a factor",
            Collections.emptyList());
    return isFaithful(plan.analysis(), edits.apply().analysis(), subtotals, group)
        ? edits.attempt()
        : Collections.emptyList();
  }

  private static boolean isFaithful(Analysis before, Analysis after, Step subtotals, Step group) {
    StepFacts facts = after.facts(subtotals);
    List<Column> was = before.facts(group).output().columns();
    List<Column> now = after.facts(group).output().columns();
    boolean same =
        !facts.fixedReason().isPresent()
            && !facts.throwReason().isPresent()
            && !after.facts(group).fixedReason().isPresent()
            // A name that is taken would get a number, and the sum would be of another field.
            && subtotals.xml().all("fields/field").stream()
                .map(part -> Names.key(part.text("aggregate")))
                .collect(Collectors.toList())
                .equals(facts.created().stream().map(Column::key).collect(Collectors.toList()))
            && was.size() == now.size();
    for (int i = 0; same && i < was.size(); i++) {
      same = was.get(i).name().equals(now.get(i).name());
      same &= was.get(i).shape().equals(now.get(i).shape());
    }
    return same;
  }
}
