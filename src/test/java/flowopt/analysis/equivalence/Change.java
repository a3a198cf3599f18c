package flowopt.analysis.equivalence;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.analysis.Knowledge;
import flowopt.analysis.Objection;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.steps.Described;
import flowopt.steps.field.Column;
import flowopt.testing.Sketch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Two flows of the same steps, as {@link Sketch} writes them, before the check. */
final class Change {
  private final String before;
  private final String after;
  private final List<Step> steps;
  private final List<Step> changed = new ArrayList<>();
  private final List<String> assertions = new ArrayList<>();
  private UnaryOperator<Flow> editBefore = flow -> flow;
  private UnaryOperator<Flow> editBoth = flow -> flow;
  private Map<String, List<Column>> observed = Map.of();
  private double rows = 1000;

  private Change(String before, String after, List<Step> steps) {
    this.before = before;
    this.after = after;
    this.steps = steps;
  }

  static Change change(String before, String after, Step... steps) {
    return new Change(before, after, List.of(steps));
  }

  /** These take the place of their namesakes in the second flow. */
  Change becoming(Step... others) {
    changed.addAll(List.of(others));
    return this;
  }

  Change assuming(String... facts) {
    assertions.addAll(List.of(facts));
    return this;
  }

  Change withRows(double atEachSort) {
    rows = atEachSort;
    return this;
  }

  Change startingFrom(UnaryOperator<Flow> edit) {
    editBefore = edit;
    return this;
  }

  Change bothWith(UnaryOperator<Flow> edit) {
    editBoth = edit;
    return this;
  }

  /** The columns that a profile saw of a query, as {@link Described} writes them. */
  Change seeing(String step, String columns) {
    observed = Map.of(step, Described.schema(step, columns).columns());
    return this;
  }

  private Optional<Objection> objection() {
    Flow old = editBefore.andThen(editBoth).apply(Sketch.flow(before, steps.toArray(Step[]::new)));
    List<Step> all = new ArrayList<>(changed);
    all.addAll(steps);
    Knowledge knowledge =
        Sketch.assuming(old, assertions.toArray(String[]::new))
            .analysis()
            .knowledge()
            .withObserved(observed);
    return new Equivalence(Analysis.of(old, knowledge), sort -> rows)
        .objectionTo(
            Analysis.of(editBoth.apply(Sketch.flow(after, all.toArray(Step[]::new))), knowledge));
  }

  void passes() {
    assertThat(objection()).isEmpty();
  }

  void isRefused(String reason) {
    assertThat(objection().map(Objection::reason))
        .hasValueSatisfying(given -> assertThat(given).contains(reason));
  }

  /** It is refused for the reason, and passes under the assertion that the refusal names. */
  void needs(String assertion, String reason) {
    isRefused(reason);
    assertThat(objection().flatMap(Objection::release).map(Object::toString)).contains(assertion);
    assuming(assertion).passes();
  }
}
