package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.analysis.Topology;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Read;
import flowopt.steps.Schema;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Cuts a year, month, day or time of day out of a date's text, where a CSV input parses the date
 * only for a Calculator to take it apart. The Calculator copies the part, which so keeps its
 * format.
 */
final class CutDateParts extends Tuning {
  @Override
  public String label() {
    return "parts of dates cut from their text";
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  /** The saving is in the source. */
  @Override
  double reach(Plan plan, Step step) {
    return 1;
  }

  @Override
  public List<Attempt> at(Plan plan, Step calculator) {
    Analysis analysis = plan.analysis();
    Chain chain = calculator.is("Calculator") ? analysis.chainOf(calculator).orElse(null) : null;
    if (chain == null || analysis.demand().seesLayout(analysis.flow().outputs(calculator))) {
      return Collections.emptyList();
    }
    for (Read read : analysis.facts(calculator).reads()) {
      Column date = read.column();
      Optional<CsvFamily> family =
          analysis
              .flow()
              .find(date.value().stepKey())
              .filter(source -> date.type() == FieldType.DATE && ParsedDate.isJavaName(date.name()))
              .flatMap(source -> ReadAsText.eagerFamily(analysis, source));
      List<Attempt> attempts =
          family.isPresent()
              ? attempt(plan, chain, calculator, date, family.get())
              : Collections.emptyList();
      if (!attempts.isEmpty()) {
        return attempts;
      }
    }
    return Collections.emptyList();
  }

  private static List<Attempt> attempt(
      Plan plan, Chain chain, Step calculator, Column date, CsvFamily family) {
    Analysis analysis = plan.analysis();
    Step source = family.members.get(0);
    int position = analysis.facts(source).output().indexOf(date.value().fieldKey());
    String mask = source.xml().all("fields/field").get(position).text("format");
    List<DatePart> parts = new ArrayList<>();
    for (Element line : calculator.xml().all("calculation")) {
      if (Stream.of("field_a", "field_b", "field_c")
          .anyMatch(tag -> line.text(tag).equalsIgnoreCase(date.name()))) {
        Optional<DatePart> part = DatePart.of(line, date.name(), mask);
        if (!part.isPresent()) {
          return Collections.emptyList();
        }
        parts.add(part.get());
      }
    }
    Set<String> readers = Collections.singleton(calculator.key());
    if (parts.isEmpty()
        || chain.isTight()
        || readsAnotherOf(plan, family, position, calculator, date)
        || ReadAsText.useOf(plan, family, position, readers) != ReadAsText.Use.NONE) {
      return Collections.emptyList();
    }
    Optional<Hold> hold = family.unless(Fact.EXACT_FORMAT, "its dates may be spelt otherwise");
    if (hold.isPresent()) {
      return Attempt.refusal(
          calculator, "take the parts of " + date + " from its text", hold.get());
    }
    String name = new Rewiring(plan).freeName("Parts of " + date.name());
    Function<Step, Rewiring> cutBy =
        step -> ahead(calculator, step, parts, chain, family.readingAsText(plan, position));
    Step digits = DatePart.asDigits(name, parts);
    // A Calculator parses slowly, but on subtotals that costs less than starting the Java compiler.
    boolean late =
        parts.stream().allMatch(DatePart::parsesDigits)
            && opensSubtotals(cutBy.apply(digits).apply(), calculator);
    Step cut = late ? digits : DatePart.asNumbers(name, parts);
    Rewiring edits = cutBy.apply(cut);
    if (!goesUnnoticed(edits.apply().analysis(), cut, calculator)) {
      return Collections.emptyList();
    }
    return edits
        .because(
            cut,
            cut
                + " cuts what "
                + calculator
                + " needs from the text of "
                + date
                + ", which is no longer parsed",
            "you asserted that each date is spelt as its format writes it",
            Collections.emptyList())
        .attempt();
  }

  private static Rewiring ahead(
      Step calculator, Step cut, List<DatePart> parts, Chain chain, Rewiring edits) {
    Element xml = calculator.xml();
    for (DatePart part : parts) {
      xml = part.copiedIn(xml);
    }
    List<Step> order = new ArrayList<>(chain.steps());
    order.add(order.indexOf(calculator), cut);
    return edits.put(new Step(xml)).put(cut).lay(chain, order);
  }

  private static boolean opensSubtotals(Plan plan, Step calculator) {
    return plan.flow().outputs(plan.flow().step(calculator.name())).stream()
        .anyMatch(hop -> !new SumFirst().at(plan, hop.to()).isEmpty());
  }

  /** Whether the Calculator also reads the column under another name, and would get text there. */
  private static boolean readsAnotherOf(
      Plan plan, CsvFamily family, int position, Step calculator, Column date) {
    Schema text = family.withText(plan, position).facts(calculator).input();
    return plan.analysis().facts(calculator).reads().stream()
        .map(Read::column)
        .anyMatch(column -> !column.equals(date) && !text.columns().contains(column));
  }

  /** Whether the new step reads the date alone, and only the Calculator notices its fields. */
  private static boolean goesUnnoticed(Analysis after, Step cut, Step calculator) {
    StepFacts facts = after.facts(cut);
    return !facts.fixedReason().isPresent()
        && !facts.input().isOpen()
        && !after.input(cut).sharesArrays()
        && !after.facts(calculator).fixedReason().isPresent()
        && facts.reads().stream().map(Read::value).distinct().count() == 1
        && Topology.downstream(after.flow(), after.flow().step(calculator.name())).stream()
            .noneMatch(
                later ->
                    facts.created().stream()
                        .anyMatch(part -> after.facts(later).isSensitiveTo(part.name())));
  }
}
