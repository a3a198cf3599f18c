package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Conjunction;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Rate;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Shape;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Lets a Java filter make a filter's comparisons of a lazy number with constants. It parses the
 * field once, where Filter rows formats and parses five times for each comparison.
 */
final class CompareInJava extends Tuning {
  /** For fewer rows, starting Kettle's Java compiler takes longer than this saves. */
  private static final double MIN_ROWS = 400_000;

  @Override
  public String label() {
    return "lazy numbers compared in Java filters";
  }

  @Override
  public boolean onlySaves() {
    return true;
  }

  /** Kettle may run under another locale than flowopt, and then reads a constant otherwise. */
  @Override
  public boolean needsProof() {
    return true;
  }

  @Override
  double reach(Plan plan, Step step) {
    return plan.forecast().input(step).rows() < MIN_ROWS ? 0 : super.reach(plan, step);
  }

  @Override
  public List<Attempt> at(Plan plan, Step filter) {
    Analysis analysis = plan.analysis();
    Chain chain = analysis.chainOf(filter).orElse(null);
    Conjunction conjunction = Conjunction.of(analysis, filter).orElse(null);
    if (chain == null
        || conjunction == null
        || conjunction.terms().size() != plan.forecast().rate(filter).tests().size()
        || analysis.facts(filter).input().isOpen()
        || analysis.facts(filter).mayShareFormatter()
        || !analysis.facts(filter).worksRowByRow()
        || Rewiring.irremovable(analysis, filter).isPresent()) {
      return Collections.emptyList();
    }
    List<Element> terms = conjunction.terms();
    for (int from = 0; from < terms.size(); from++) {
      Optional<Column> number = lazyNumber(analysis, filter, terms.get(from));
      int to = from;
      while (number.isPresent()
          && to < terms.size()
          && lazyNumber(analysis, filter, terms.get(to)).equals(number)) {
        to++;
      }
      Optional<String> code =
          number.isPresent() ? code(number.get(), terms.subList(from, to)) : Optional.empty();
      if (code.isPresent()) {
        return rewrite(plan, filter, conjunction, new Run(from, to, number.get(), code.get()));
      }
    }
    return Collections.emptyList();
  }

  /** Neighbouring terms on one field, and their Java expression. */
  private static final class Run {
    final int from;
    final int to;
    final Column number;
    final String code;

    Run(int from, int to, Column number, String code) {
      this.from = from;
      this.to = to;
      this.number = number;
      this.code = code;
    }
  }

  private static Optional<Column> lazyNumber(Analysis analysis, Step filter, Element term) {
    Element constant = term.at("value");
    String text = constant.text("text");
    boolean plain =
        term.all("conditions/condition").isEmpty()
            && !term.flag("negated")
            && term.text("function").matches("[<>]=?|=")
            && !constant.flag("isnull")
            && text.matches("-?(0|[1-9]\\d{0,14})(\\.\\d+)?");
    return analysis
        .facts(filter)
        .input()
        .find(term.text("leftvalue"))
        .filter(column -> plain && column.shape().has(Shape.Trait.LAZY))
        .filter(column -> column.shape().comparesPlainly() && ParsedDate.isJavaName(column.name()))
        .filter(column -> !column.shape().has(Shape.Trait.MISDECLARED))
        .filter(column -> column.type() == FieldType.named(constant.text("type")))
        .filter(
            column ->
                column.type() == FieldType.INTEGER
                    ? !text.contains(".")
                    : column.type() == FieldType.NUMBER && ignoresSignOfZero(term, text))
        .filter(column -> LazyComparison.isExact(analysis, filter, column, term));
  }

  /** To Kettle, -0.0 is less than 0.0. */
  private static boolean ignoresSignOfZero(Element term, String constant) {
    return Double.parseDouble(constant) != 0
        || (!constant.startsWith("-") && term.text("function").matches(">|<="));
  }

  /** Empty unless a term drops nulls, since a setting decides whether they are less than all. */
  private static Optional<String> code(Column number, List<Element> terms) {
    boolean whole = number.type() == FieldType.INTEGER;
    String value = number.name() + (whole ? ".longValue()" : ".doubleValue()");
    List<String> tests = new ArrayList<>(Collections.singletonList(number.name() + " != null"));
    boolean dropsNulls = false;
    for (Element term : terms) {
      String function = term.text("function");
      String constant = term.text("value/text");
      constant += whole ? "L" : constant.contains(".") ? "" : ".0";
      dropsNulls |= !function.startsWith("<");
      // To Kettle, NaN is greater than any number.
      tests.add(
          !whole && function.startsWith(">")
              ? "!(" + value + (function.equals(">") ? " <= " : " < ") + constant + ")"
              : value + " " + (function.equals("=") ? "==" : function) + " " + constant);
    }
    return dropsNulls ? Optional.of(String.join(" && ", tests)) : Optional.empty();
  }

  private static List<Attempt> rewrite(Plan plan, Step filter, Conjunction conjunction, Run run) {
    Analysis analysis = plan.analysis();
    List<Element> terms = conjunction.terms();
    Rate rate = plan.forecast().rate(filter);
    Rewiring edits = new Rewiring(plan);
    Step java = Conjunction.javaFilter(edits.freeName(filter.name() + " (in Java)"), run.code);
    StepFacts facts =
        analysis.chainOf(filter).get().place(java, analysis.input(filter), java).facts();
    // Kettle binds every field whose name occurs in the expression.
    if (facts.fixedReason().isPresent()
        || !facts.reads().stream().allMatch(read -> read.column().equals(run.number))) {
      return Collections.emptyList();
    }
    List<Step> heirs = new ArrayList<>(Collections.singletonList(java));
    edits.put(java, Costs.ofGuard(rate, java, rate.tests().subList(run.from, run.to)), filter);
    List<Element> before = terms.subList(0, run.from);
    List<Element> after = terms.subList(run.to, terms.size());
    if (!before.isEmpty()) {
      Step early =
          after.isEmpty()
              ? conjunction.keeping(before)
              : Conjunction.filter(edits.freeName(filter.name() + " (early)"), before);
      edits.put(early, rate.with(rate.tests().subList(0, run.from)), filter);
      heirs.add(0, early);
    }
    if (!after.isEmpty()) {
      Step late = conjunction.keeping(after);
      edits.put(late, rate.with(rate.tests().subList(run.to, terms.size())), filter);
      heirs.add(late);
    }
    Chain chain = analysis.chainOf(filter).get();
    List<Step> order = new ArrayList<>(chain.steps());
    order.addAll(order.indexOf(filter), heirs);
    order.remove(order.lastIndexOf(filter));
    return (heirs.size() == 1
            ? edits.replace(Collections.singletonList(filter), heirs)
            : edits.lay(chain, order))
        .because(
            java,
            java + " now compares " + run.number + " in place of " + filter,
            "it makes the same comparisons at the same point",
            Collections.emptyList())
        .attempt();
  }
}
