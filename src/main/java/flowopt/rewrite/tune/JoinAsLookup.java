package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Conjunction;
import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.ktr.Element;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.rewrite.trim.RemoveNeedlessSort;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Join;
import flowopt.steps.Schema;
import flowopt.steps.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Replaces an inner or left outer Merge join by a Stream lookup of its second input, whose sort
 * goes. The first input's sort is left to the rule for needless sorts.
 */
final class JoinAsLookup extends Tuning {
  @Override
  public String label() {
    return "Stream lookups in place of Merge joins";
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  @Override
  public boolean isModelled() {
    return true;
  }

  @Override
  double reach(Plan plan, Step step) {
    double share = super.reach(plan, step);
    for (Hop hop : plan.flow().inputs(step)) {
      share += super.reach(plan, hop.from());
    }
    return share;
  }

  @Override
  public List<Attempt> at(Plan plan, Step step) {
    Analysis analysis = plan.analysis();
    Join join = analysis.facts(step).join().orElse(null);
    if (join == null || join.right().keepsUnmatched() || analysis.flow().inputs(step).size() != 2) {
      return Collections.emptyList();
    }
    Hop right =
        analysis.flow().inputs(step).stream()
            .filter(hop -> hop.from().key().equals(join.right().stepKey()))
            .findAny()
            .get();
    Optional<Hold> hold = objection(plan, step, join, right);
    return hold.isPresent()
        ? Attempt.refusal(step, "become a Stream lookup", hold.get())
        : rewrite(plan, step, join, right);
  }

  private static Optional<Hold> objection(Plan plan, Step step, Join join, Hop right) {
    Analysis analysis = plan.analysis();
    List<Column> keys = new ArrayList<>(join.left().keys());
    keys.addAll(join.right().keys());
    List<Hop> outputs = analysis.flow().outputs(step);
    if (analysis.marks().isPinned(step.name())
        || analysis.facts(step).output().isOpen()
        || outputs.size() != 1) {
      return Hold.because(
          "it is pinned, feeds several steps, or has columns that only a profile shows");
    }
    if (!analysis.joinsSortedRows(analysis.facts(step))) {
      return Hold.because("its inputs are not known to be sorted, so a lookup could match more");
    }
    if (analysis.placement().listing().isPartial(right.from())) {
      return Hold.because("a lookup needs the fields of its lookup rows to be declared");
    }
    if (analysis.waits().isOnRing(right) || analysis.waits().isTight(outputs.get(0))) {
      return Hold.because(Hold.COULD_HANG);
    }
    Optional<Hold> hold = analysis.placement().wiring(step);
    hold = hold.isPresent() ? hold : Rewiring.rigid(analysis, outputs.get(0));
    if (!hold.isPresent()) {
      hold =
          unless(analysis, step, Fact.ONE_ROW_PER_KEY, "a key may occur twice in its second input");
    }
    if (!hold.isPresent() && !keys.stream().allMatch(JoinAsLookup::hashesAsItCompares)) {
      hold = unless(analysis, step, Fact.EXACT_KEYS, "a lookup neither ignores case nor trims");
    }
    int fields = analysis.stream(right).schema().columns().size();
    return hold.isPresent()
        ? hold
        : Memory.objection(
            plan,
            step,
            right.from(),
            plan.forecast().rowsAtMost(right),
            fields,
            "its second input");
  }

  private static boolean hashesAsItCompares(Column key) {
    Shape shape = key.shape();
    boolean plainText =
        shape.type() == FieldType.STRING && !shape.mayTrim() && !shape.has(Shape.Trait.LAZY);
    return shape.comparesPlainly() && (plainText || shape.equalMeansIdentical());
  }

  private static List<Attempt> rewrite(Plan plan, Step step, Join join, Hop right) {
    Analysis analysis = plan.analysis();
    Schema side = analysis.stream(right).schema();
    List<Column> joined = analysis.facts(step).output().columns();
    List<Column> fetched = joined.subList(joined.size() - side.columns().size(), joined.size());
    Step sort = right.from();
    boolean unsorts =
        RemoveNeedlessSort.isPlain(analysis, sort)
            && !analysis.facts(sort).changesFields()
            && analysis.flow().inputs(sort).size() == 1
            && analysis.flow().outputs(sort).size() == 1
            && !RemoveNeedlessSort.indispensable(analysis, sort).isPresent();
    Rewiring edits = new Rewiring(plan).reliesOnTheRest();
    if (unsorts) {
      edits.bypass(sort);
    }
    String from = edits.current(step).xml().text("step2");
    Step lookup = lookup(step, from, join, side, fetched);
    edits.put(
        lookup,
        Costs.ofChanged(plan.forecast().rate(step), step, lookup).with(Collections.emptyList()),
        step);
    String what =
        step + " is now a Stream lookup" + (unsorts ? ", and " + sort + " is removed" : "");
    if (!join.left().keepsUnmatched()) {
      String key = fetched.get(side.indexOf(join.right().keys().get(0).name())).name();
      Element found =
          Element.of("condition")
              .with("negated", "N")
              .with("leftvalue", key)
              .with("function", "IS NOT NULL");
      Step matched =
          Conjunction.filter(
              edits.freeName(step.name() + " matched"), Collections.singletonList(found));
      edits.put(matched).insert(analysis.flow().outputs(step).get(0), matched);
      what += "; " + matched + " drops the rows without a partner";
    }
    edits.because(
        step,
        what,
        "you asserted that its second input has one row for each key",
        Collections.emptyList());
    Analysis after = edits.apply().analysis();
    boolean same =
        after.facts(lookup).isUnderstood()
            && after
                .facts(lookup)
                .output()
                .toString()
                .equals(analysis.facts(step).output().toString());
    return same ? edits.attempt() : Collections.emptyList();
  }

  private static Step lookup(Step step, String from, Join join, Schema side, List<Column> fetched) {
    List<Element> entries = new ArrayList<>();
    for (int i = 0; i < join.left().keys().size(); i++) {
      entries.add(
          Element.of("key")
              .with("name", join.left().keys().get(i).name())
              .with("field", join.right().keys().get(i).name()));
    }
    for (int i = 0; i < fetched.size(); i++) {
      // The declared type only decides the default, which for a Boolean is false rather than null.
      FieldType type =
          fetched.get(i).type() == FieldType.BOOLEAN ? FieldType.STRING : fetched.get(i).type();
      entries.add(
          Element.of("value")
              .with("name", side.columns().get(i).name())
              .with("rename", fetched.get(i).name())
              .with("type", type.label()));
    }
    Element xml = step.xml();
    for (String tag : new String[] {"join_type", "step1", "step2", "keys_1", "keys_2"}) {
      xml = xml.remove(xml.at(tag));
    }
    return new Step(
        xml.with("type", "StreamLookup")
            .with("from", from)
            .with("preserve_memory", "N")
            .add(Element.of("lookup", entries)));
  }
}
