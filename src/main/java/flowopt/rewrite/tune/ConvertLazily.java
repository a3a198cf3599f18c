package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Fact;
import flowopt.analysis.Hold;
import flowopt.analysis.Topology;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Column;
import flowopt.steps.Shape;
import flowopt.steps.StepFacts;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Turns on a file input's lazy conversion, so that a value is converted only if a step reads it.
 */
final class ConvertLazily extends Tuning {
  @Override
  public String label() {
    return "lazy conversion";
  }

  /** Steps that mishandle lazy values do so for every row. */
  @Override
  public boolean needsProof() {
    return true;
  }

  @Override
  public List<Attempt> at(Plan plan, Step source) {
    Analysis analysis = plan.analysis();
    if (!(source.is("CsvInput") || source.is("FixedInput"))
        || source.xml().flag("lazy_conversion")
        || !analysis.facts(source).isUnderstood()
        || analysis.marks().isPinned(source.name())
        || analysis.handlesErrors(source)) {
      return Collections.emptyList();
    }
    Rewiring edits = new Rewiring(plan).put(new Step(source.xml().with("lazy_conversion", "Y")));
    Optional<Hold> hold = objection(analysis, edits.apply().analysis(), source);
    if (hold.isPresent()) {
      return Attempt.refusal(source, "convert lazily", hold.get());
    }
    List<String> caveats =
        Collections.singletonList(
            "a bad value in " + source + " now fails only the step that reads it, if any");
    return edits
        .because(
            source,
            source + " now converts lazily",
            "every value is converted before a target gets it",
            caveats)
        .attempt();
  }

  private static Optional<Hold> objection(Analysis before, Analysis after, Step source) {
    for (Step step : Topology.downstream(before.flow(), source)) {
      StepFacts was = before.facts(step);
      StepFacts now = after.facts(step);
      boolean getsLazy = !now.input().equals(was.input()) || now.rebuildsRow();
      boolean seesBytes =
          getsLazy
              && (now.readsAll()
                  || before.handlesErrors(step)
                  || before.mainInputs(step).size() > 1
                  || before.isTarget(step))
              && (!before.isTarget(step)
                  || now.readsAll()
                  || now.reads().stream()
                      .anyMatch(read -> read.column().shape().has(Shape.Trait.LAZY)))
              && !before.isDeadEnd(step);
      if (seesBytes) {
        return Hold.because(step + " would get the file's bytes rather than values");
      }
      if (!sameApartFromStorage(was.output().columns(), now.output().columns())
          || !now.fixedReason().equals(was.fixedReason())
          || (now.throwsOnCleanValues() && !was.throwsOnCleanValues())) {
        return Hold.because(step + " does not handle lazy fields as it handles converted ones");
      }
    }
    return before.marks().holds(source.name(), Fact.CLEAN_INPUT)
        ? Optional.empty()
        : Hold.unless(
            source,
            Fact.CLEAN_INPUT,
            "a bad value that no step reads would no longer stop the run");
  }

  private static boolean sameApartFromStorage(List<Column> was, List<Column> now) {
    boolean same = was.size() == now.size();
    for (int i = 0; same && i < was.size(); i++) {
      same = was.get(i).name().equals(now.get(i).name()) && was.get(i).type() == now.get(i).type();
    }
    return same;
  }
}
