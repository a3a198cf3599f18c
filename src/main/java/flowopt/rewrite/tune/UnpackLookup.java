package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Hold;
import flowopt.ktr.Element;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Column;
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
  public List<Attempt> at(Plan plan, Step step) {
    Analysis analysis = plan.analysis();
    Element xml = step.xml();
    if (!step.is("StreamLookup")
        || !xml.flag("preserve_memory")
        || !analysis.chainOf(step).isPresent()) {
      return Collections.emptyList();
    }
    Hop info = analysis.flow().inputs(step).stream().filter(analysis::isInfoHop).findAny().get();
    int fields = xml.all("lookup/key").size() + xml.all("lookup/value").size();
    Optional<Hold> hold =
        keysDiffer(xml, analysis.input(step).schema(), analysis.stream(info).schema());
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
  private static Optional<Hold> keysDiffer(Element xml, Schema main, Schema info) {
    boolean alike = !xml.flag("sorted_list") && !xml.flag("integer_pair");
    for (Element key : xml.all("lookup/key")) {
      Shape own = converted(main.find(key.text("name")));
      Shape other = converted(info.find(key.text("field")));
      alike &=
          own.type() == other.type() && own.equalMeansIdentical() && other.equalMeansIdentical();
    }
    return alike
        ? Optional.empty()
        : Hold.because("the other mode could find other keys equal, such as null and empty text");
  }

  private static Shape converted(Optional<Column> key) {
    return key.map(column -> column.shape().with(Shape.Trait.LAZY, false)).orElse(Shape.UNKNOWN);
  }
}
