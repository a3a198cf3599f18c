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
 * Turns a file input's lazy conversion on or off. Lazily, a value is converted only if a step reads
 * it, but then by every such step.
 */
final class ConvertLazily extends Tuning {
  private final boolean lazily;

  ConvertLazily(boolean lazily) {
    this.lazily = lazily;
  }

  @Override
  public String label() {
    return lazily ? "lazy conversion" : "lazy conversion off";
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
        || source.xml().flagOrOn("lazy_conversion") == lazily
        || source.xml().text("lazy_conversion").isEmpty()
        || !analysis.facts(source).isUnderstood()
        || analysis.marks().isPinned(source.name())
        || analysis.handlesErrors(source)) {
      return Collections.emptyList();
    }
    Rewiring edits =
        new Rewiring(plan).put(new Step(source.xml().with("lazy_conversion", lazily ? "Y" : "N")));
    Analysis switched = edits.apply().analysis();
    Optional<Hold> hold =
        lazily
            ? objection(analysis, switched, source)
            : objection(switched, analysis, switched.flow().step(source.name()));
    if (hold.isPresent()) {
      return Attempt.refusal(
          source, lazily ? "convert lazily" : "stop converting lazily", hold.get());
    }
    String what =
        source + (lazily ? " now converts lazily" : " now converts each value as it reads it");
    String why = "you asserted that its values are valid, and no target gets the file's own bytes";
    return edits.because(source, what, why, Collections.emptyList()).attempt();
  }

  private static Optional<Hold> objection(Analysis eager, Analysis lazy, Step source) {
    for (Step step : Topology.downstream(eager.flow(), source)) {
      StepFacts was = eager.facts(step);
      StepFacts now = lazy.facts(step);
      boolean getsLazy = !now.input().equals(was.input()) || now.rebuildsRow();
      boolean seesBytes =
          getsLazy
              && (now.readsAll()
                  || eager.handlesErrors(step)
                  || eager.mainInputs(step).size() > 1
                  || eager.isTarget(step))
              && (!eager.isTarget(step)
                  || now.readsAll()
                  || now.reads().stream()
                      .anyMatch(read -> read.column().shape().has(Shape.Trait.LAZY)))
              && !eager.isDeadEnd(step);
      if (seesBytes) {
        return Hold.because(step + " can tell the file's bytes from converted values");
      }
      if (!sameApartFromStorage(was.output().columns(), now.output().columns())
          || !now.fixedReason().equals(was.fixedReason())
          || (now.throwsOnCleanValues() && !was.throwsOnCleanValues())) {
        return Hold.because(step + " does not handle lazy fields as it handles converted ones");
      }
    }
    return eager.marks().holds(source.name(), Fact.CLEAN_INPUT)
        ? Optional.empty()
        : Hold.unless(
            source,
            Fact.CLEAN_INPUT,
            "it decides whether a bad value that no step reads stops the run");
  }

  private static boolean sameApartFromStorage(List<Column> was, List<Column> now) {
    boolean same = was.size() == now.size();
    for (int i = 0; same && i < was.size(); i++) {
      same = was.get(i).name().equals(now.get(i).name()) && was.get(i).type() == now.get(i).type();
    }
    return same;
  }
}
