package flowopt.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NeededVariablesTest {
  private static Outcome plan(Step own) {
    Step names =
        Steps.with(
            Steps.query("names"),
            "sql=SELECT * FROM names WHERE changed > '${SINCE}'",
            "variables_active=Y");
    Flow flow =
        Sketch.flow(
            "in > own > keep > out; names > log",
            names,
            Steps.file("log", ""),
            own,
            Steps.filter("keep", "region = north"));
    Analysis analysis =
        Site.analyse(
            flow,
            Map.of("SINCE", "2024-01-01", "BUFFER", "1000000", "COPIES", "1", "FIELD", "part"),
            Map.of());
    Outcome outcome = Optimization.of(analysis).plan();
    assertThat(outcome.changesFlow()).isTrue();
    assertThat(analysis.knowledge().variables().reliedOn()).contains("SINCE");
    return outcome;
  }

  private static Step twice(String field) {
    return Steps.calc("own", "twice", "ADD", field, field);
  }

  @Test
  void aWatermarkInAQueryIsNoAssumption() {
    assertThat(plan(twice("id")).assumptions()).isEmpty();
  }

  @Test
  void theCopiesOfAStepThatIsPassedAreOne() {
    assertThat(plan(Steps.with(twice("id"), "copies=${COPIES}")).neededVariables())
        .containsExactly("COPIES");
  }

  @Test
  void soIsTheBufferOfASortThatIsPassed() {
    Step sort = Steps.with(Steps.sort("own", "id"), "sort_size=${BUFFER}");

    assertThat(plan(sort).neededVariables()).containsExactly("BUFFER");
  }

  @Test
  void soIsTheNameOfAField() {
    assertThat(plan(Steps.split("own", "customer", "${FIELD}")).neededVariables())
        .containsExactly("FIELD");
  }
}
