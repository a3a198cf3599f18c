package flowopt.analysis;

import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.join;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Steps;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ListingTest {
  private static final Step SUM = group("sum", "id", "n:id:COUNT_ALL");
  private static final Step CALLER = step("in", "RowsFromResult");

  private static Optional<String> hold(Flow flow, String... assertions) {
    Placement placement = start(flow, assertions).analysis().placement();
    return placement.anchor(flow.step("sum")).map(Objection::reason);
  }

  @Test
  void holdsAStepThatWouldMissAFieldWithoutRows() {
    Step own = lookup("own", "in", "id", "region");
    Step lag =
        step(
            "sum",
            "AnalyticQuery",
            "group/field/name=id",
            "fields/field/subject=id",
            "fields/field/aggregate=last");
    for (Flow flow :
        new Flow[] {
          flow("in > sum > out", CALLER, SUM),
          flow("in > sum > out", CALLER, lag),
          flow("in > sum > out", with(CALLER, "fields/field/name=region"), SUM),
          flow("in > odd > sum > out", step("odd", "SomePlugin"), SUM),
          flow("in > own > sum > out; in > own", own, SUM)
        }) {
      assertThat(hold(flow)).hasValueSatisfying(why -> assertThat(why).contains("gets no rows"));
    }
  }

  @Test
  void aJoinNeedsRowsBehindUndeclaredFieldsToo() {
    Flow flow =
        flow(
            "in > sum > out; other > sum",
            step("in", "SomePlugin"),
            Steps.csv("other", "id:Integer"),
            join("sum", "INNER", "in", "other", "id"));

    assertThat(start(flow).analysis().placement().listing().needsRows(flow.step("sum"))).isTrue();
  }

  @Test
  void freesOneWhoseFieldsAreDeclaredOrThatIsAssertedNotToFail() {
    assertThat(hold(flow("in > sum > out", with(CALLER, "fields/field/name=ID"), SUM))).isEmpty();
    assertThat(hold(flow("in > sum > out", query("in"), SUM))).isEmpty();
    assertThat(hold(flow("in > sum > out", CALLER, SUM), "sum=never-fails")).isEmpty();
  }
}
