package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.analysis.Topology;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.FieldType;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** File inputs with the same fields whose rows meet, and which must therefore change together. */
final class CsvFamily {
  final List<Step> members = new ArrayList<>();
  private final Analysis analysis;

  private CsvFamily(Analysis analysis) {
    this.analysis = analysis;
  }

  /** Empty unless the source is its family's first, and all may change. */
  static Optional<CsvFamily> ledBy(Analysis analysis, Step source) {
    CsvFamily family = new CsvFamily(analysis);
    Set<Step> reached = Topology.downstream(analysis.flow(), source);
    reached.removeIf(step -> !unites(analysis, step));
    for (Step step : reached.isEmpty() ? Collections.singletonList(source) : analysis.steps()) {
      if (step.equals(source)
          || (step.is(source.type())
              && layout(step).equals(layout(source))
              && !Collections.disjoint(reached, Topology.downstream(analysis.flow(), step)))) {
        family.members.add(step);
      }
    }
    return family.members.get(0).equals(source)
            && family.members.stream().allMatch(family::mayChange)
        ? Optional.of(family)
        : Optional.empty();
  }

  /** Whether the step takes the rows of several inputs as one stream. */
  static boolean unites(Analysis analysis, Step step) {
    StepFacts facts = analysis.facts(step);
    return analysis.mainInputs(step).size() > 1 && (facts.concatenates() || !facts.rebuildsRow());
  }

  private static String layout(Step source) {
    Element xml = source.xml();
    return xml.text("lazy_conversion") + xml.text("encoding") + xml.at("fields").copy();
  }

  private boolean mayChange(Step source) {
    return analysis.facts(source).isUnderstood()
        && !analysis.marks().isPinned(source.name())
        && !analysis.handlesErrors(source);
  }

  Rewiring edited(Plan plan, UnaryOperator<Element> edit) {
    Rewiring edits = new Rewiring(plan).reliesOnTheRest();
    members.forEach(source -> edits.put(new Step(edit.apply(source.xml()))));
    return edits;
  }

  Rewiring readingAsText(Plan plan, int position) {
    return edited(plan, xml -> asText(xml, Collections.singletonList(position)));
  }

  /** The flow as it would be if the field at this position were read as text. */
  Analysis withText(Plan plan, int position) {
    return readingAsText(plan, position).apply().analysis();
  }

  /** The source with the fields at these positions read as text. */
  static Element asText(Element source, List<Integer> positions) {
    Element xml = source;
    for (int position : positions) {
      Element field = xml.all("fields/field").get(position);
      xml = xml.replace(field, field.with("type", FieldType.STRING.label()));
    }
    return xml;
  }

  /** The hold that lasts until the fact is asserted of every member. */
  Optional<Hold> unless(Fact fact, String reason) {
    return members.stream()
        .filter(source -> !analysis.marks().holds(source.name(), fact))
        .findFirst()
        .flatMap(source -> Hold.unless(source, fact, reason));
  }

  /** The steps that the rows of any member can reach, the members too. */
  Set<Step> downstream() {
    Set<Step> steps = new LinkedHashSet<>();
    members.forEach(source -> steps.addAll(Topology.downstream(analysis.flow(), source)));
    return steps;
  }

  /** Completes a sentence that starts with the family, as in "'a', 'b' now read". */
  String now(String verb) {
    return Move.list(members) + " now " + verb + (members.size() > 1 ? "" : "s");
  }
}
