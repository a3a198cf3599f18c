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
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Lets a Java filter make a filter's comparisons of a lazy field with constants. It converts the
 * field once, where Filter rows formats and parses five times for each comparison.
 */
final class CompareInJava extends Tuning {
  /** For fewer rows, starting Kettle's Java compiler takes longer than this saves. */
  private static final double MIN_ROWS = 400_000;

  /** Converting text costs a tenth of what a number does. */
  private static final double MIN_ROWS_OF_TEXT = 10 * MIN_ROWS;

  @Override
  public String label() {
    return "lazy fields compared in Java filters";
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
      Optional<Column> field = JavaComparison.fieldOf(analysis, filter, terms.get(from));
      int to = from;
      while (field.isPresent()
          && to < terms.size()
          && JavaComparison.fieldOf(analysis, filter, terms.get(to)).equals(field)) {
        to++;
      }
      Optional<String> code =
          field.isPresent()
              ? JavaComparison.code(field.get(), terms.subList(from, to))
              : Optional.empty();
      if (code.isPresent() && pays(plan, filter, field.get(), to - from == terms.size())) {
        return rewrite(plan, filter, conjunction, new Run(from, to, field.get(), code.get()));
      }
    }
    return Collections.emptyList();
  }

  /** On text it saves too little for one more step, or for starting the compiler on few rows. */
  private static boolean pays(Plan plan, Step filter, Column field, boolean allTerms) {
    return field.type() != FieldType.STRING
        || (allTerms
            && (plan.forecast().input(filter).rows() >= MIN_ROWS_OF_TEXT
                || plan.flow().steps().stream()
                    .anyMatch(step -> step.is("JavaFilter") || step.is("Janino"))));
  }

  /** Neighbouring terms on one field, and their Java expression. */
  private static final class Run {
    final int from;
    final int to;
    final Column field;
    final String code;

    Run(int from, int to, Column field, String code) {
      this.from = from;
      this.to = to;
      this.field = field;
      this.code = code;
    }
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
        || !facts.reads().stream().allMatch(read -> read.column().equals(run.field))) {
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
            java + " now compares " + run.field + " in place of " + filter,
            "it makes the same comparisons at the same point",
            Collections.emptyList())
        .attempt();
  }
}
