package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.ktr.Element;
import flowopt.ktr.Hop;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Schema;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Moves a Stream lookup whose keys all come from the lookup before it onto that one's lookup rows,
 * which are fewer than the main rows. The first lookup then fetches the values of both.
 */
final class LookUpInLookupRows extends Tuning {
  @Override
  public String label() {
    return "lookups moved onto the rows that give their keys";
  }

  @Override
  public boolean isModelled() {
    return true;
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  @Override
  public List<Attempt> at(Plan plan, Step second) {
    Analysis analysis = plan.analysis();
    Step first = second.is("StreamLookup") ? lookupBefore(analysis, second).orElse(null) : null;
    // That mode packs the values, which not all survive.
    if (first == null || first.xml().flag("preserve_memory")) {
      return Collections.emptyList();
    }
    Hop info = analysis.infoHop(first);
    Element moved = second.xml();
    for (Element key : second.xml().all("lookup/key")) {
      int entry =
          analysis.facts(first).created().stream()
              .map(Column::key)
              .collect(Collectors.toList())
              .indexOf(Names.key(key.text("name")));
      if (entry < 0 || hasDefault(first.xml().all("lookup/value").get(entry))) {
        return Collections.emptyList();
      }
      moved =
          moved.replace(
              key, key.with("name", first.xml().all("lookup/value").get(entry).text("name")));
    }
    if (second.xml().all("lookup/value").stream().anyMatch(LookUpInLookupRows::hasDefault)
        || plan.forecast().rows(info) >= plan.forecast().input(second).rows()) {
      return Collections.emptyList();
    }
    Optional<Hold> hold = objection(plan, first, second, info);
    return hold.isPresent()
        ? Attempt.refusal(second, "work on the lookup rows of " + first, hold.get())
        : rewrite(plan, first, new Step(moved), info);
  }

  /** Only filters that cannot notice more fields may stand between the two. */
  private static Optional<Step> lookupBefore(Analysis analysis, Step second) {
    Optional<Step> before = analysis.previousInChain(second);
    while (before.isPresent()
        && before.get().is("FilterRows")
        && !analysis.facts(before.get()).changesFields()) {
      before = analysis.previousInChain(before.get());
    }
    return before.filter(step -> step.is("StreamLookup"));
  }

  /** A row that the first lookup misses must get nulls from both, as it did. */
  private static boolean hasDefault(Element value) {
    return !value.text("default").isEmpty()
        || FieldType.named(value.text("type")) == FieldType.BOOLEAN;
  }

  private static Optional<Hold> objection(Plan plan, Step first, Step second, Hop info) {
    Analysis analysis = plan.analysis();
    if (analysis.waits().isOnRing(info) || analysis.waits().isOnRing(analysis.infoHop(second))) {
      return Hold.because(Hold.COULD_HANG);
    }
    if (analysis.stream(info).sharesArrays() || analysis.flow().outputs(info.from()).size() > 1) {
      return Hold.because("other steps get those rows too");
    }
    if (analysis.marks().holds(second.name(), Fact.NEVER_FAILS)) {
      return Hold.because("never-fails says nothing of lookup rows that no row matches");
    }
    Optional<Hold> hold = Rewiring.irremovable(analysis, second);
    hold = hold.isPresent() ? hold : Rewiring.rigid(analysis, info);
    hold =
        hold.isPresent()
            ? hold
            : unless(analysis, second, Fact.ONE_ROW_PER_KEY, "it may have a row for the null key");
    hold =
        hold.isPresent()
            ? hold
            : unless(
                analysis,
                first,
                Fact.ONE_ROW_PER_KEY,
                "without lookup rows the formats would differ");
    int fields = analysis.facts(first).created().size() + analysis.facts(second).created().size();
    return hold.isPresent()
        ? hold
        : Memory.objection(
            plan,
            first,
            info.from(),
            plan.forecast().rowsAtMost(info),
            fields,
            "its wider lookup rows");
  }

  private static List<Attempt> rewrite(Plan plan, Step first, Step moved, Hop info) {
    Analysis analysis = plan.analysis();
    Step second = plan.flow().step(moved.name());
    Chain chain = analysis.chainOf(second).get();
    List<Step> order = new ArrayList<>(chain.steps());
    order.remove(second);
    Element wider = first.xml();
    List<Column> added = analysis.facts(second).created();
    for (int i = 0; i < added.size(); i++) {
      Element entry =
          Element.of("value")
              .with("name", added.get(i).name())
              .with("rename", added.get(i).name())
              .with("type", second.xml().all("lookup/value").get(i).text("type"));
      wider = wider.update("lookup", lookup -> lookup.add(entry));
    }
    Rewiring edits = new Rewiring(plan).reliesOnTheRest();
    edits.put(new Step(wider)).put(moved).lay(chain, order).insert(info, moved);
    Analysis after = edits.apply().analysis();
    StepFacts now = after.facts(moved);
    Step last = order.get(chain.steps().indexOf(second) - 1);
    boolean same =
        !now.fixedReason().isPresent()
            && !now.throwReason().isPresent()
            && !now.input().isOpen()
            && Schema.of(now.created()).toString().equals(Schema.of(added).toString())
            && !after.facts(first).fixedReason().isPresent()
            && after
                .facts(last)
                .output()
                .toString()
                .equals(analysis.facts(second).output().toString());
    String what =
        second + " now works on the lookup rows of " + first + ", which fetches its fields too";
    return same
        ? edits
            .because(second, what, "its keys come from those rows", Collections.emptyList())
            .attempt()
        : Collections.emptyList();
  }
}
