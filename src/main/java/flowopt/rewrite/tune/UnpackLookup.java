package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.ktr.Element;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Schema;
import flowopt.steps.Shape;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Turns off Stream lookup's "preserve memory", which serializes each key and unpacks each match.
 */
final class UnpackLookup extends Tuning {
  @Override
  public String label() {
    return "\"preserve memory\" off in Stream lookups";
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  @Override
  public List<Attempt> at(Plan plan, Step step) {
    Analysis analysis = plan.analysis();
    Element xml = step.xml();
    if (!step.is("StreamLookup")
        || !xml.flag("preserve_memory")
        || !analysis.chainOf(step).isPresent()) {
      return Collections.emptyList();
    }
    Hop info = analysis.infoHop(step);
    int fields = xml.all("lookup/key").size() + xml.all("lookup/value").size();
    Optional<Hold> hold = keysDiffer(analysis, step, analysis.stream(info).schema());
    hold =
        hold.isPresent()
            ? hold
            : Memory.objection(
                plan,
                step,
                info.from(),
                plan.forecast().rowsAtMost(info),
                fields,
                "its lookup rows");
    if (hold.isPresent()) {
      return Attempt.refusal(step, "stop preserving memory", hold.get());
    }
    return new Rewiring(plan)
        .put(new Step(xml.with("preserve_memory", "N")))
        .because(
            step,
            step + " no longer preserves memory",
            "both modes find the same keys equal",
            Collections.emptyList())
        .attempt();
  }

  /** One mode compares the bytes of keys, the other their values. */
  private static Optional<Hold> keysDiffer(Analysis analysis, Step step, Schema info) {
    Element xml = step.xml();
    boolean alike = !xml.flag("sorted_list") && !xml.flag("integer_pair");
    boolean mayBeEmpty = false;
    for (Element key : xml.all("lookup/key")) {
      Shape own = converted(analysis.input(step).schema().find(key.text("name")));
      Shape other = converted(info.find(key.text("field")));
      alike &= own.type() == other.type() && isExactUnlessEmpty(own) && isExactUnlessEmpty(other);
      mayBeEmpty |= !own.equalMeansIdentical() || !other.equalMeansIdentical();
    }
    String reason = "the other mode could find other keys equal, such as null and empty text";
    if (!alike) {
      return Hold.because(reason);
    }
    return mayBeEmpty ? unless(analysis, step, Fact.ONE_ROW_PER_KEY, reason) : Optional.empty();
  }

  private static boolean isExactUnlessEmpty(Shape key) {
    boolean plainText = key.type() == FieldType.STRING && !key.mayTrim();
    return (plainText ? key.with(Shape.Trait.EXACT) : key).equalMeansIdentical();
  }

  private static Shape converted(Optional<Column> key) {
    return key.map(column -> column.shape().with(Shape.Trait.LAZY, false)).orElse(Shape.UNKNOWN);
  }
}
