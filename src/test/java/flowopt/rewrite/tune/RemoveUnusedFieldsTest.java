package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.file;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rule;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class RemoveUnusedFieldsTest {
  private static final Rule RULE = new RemoveUnusedFields();

  private static Plan calculating(String secondOperand, String written) {
    Element second = calc("sum", "b", "ADD", secondOperand, "amount").xml().at("calculation");
    Step sum = new Step(calc("sum", "a", "ADD", "id", "id").xml().add(second));
    return start(flow("in > sum > out", sum, file("out", written)));
  }

  @Test
  void leavesOutACalculationThatNothingUses() {
    Flow result = rewrites(RULE, calculating("id", "b"), "sum", "in > sum > out");

    assertThat(result.step("sum").xml().all("calculation"))
        .extracting(entry -> entry.text("field_name"))
        .containsExactly("b");
  }

  @Test
  void keepsOneThatALaterCalculationOrTheOutputUses() {
    ignores(RULE, calculating("a", "b"), "sum");
    ignores(RULE, calculating("id", ""), "sum");
  }

  @Test
  void leavesOutAResultThatAScriptNeedNotHandOver() {
    Step script = Steps.script("js", "var a = id + 1, b = id * 2;", "a");
    Element second = script.xml().at("fields/field").copy().with("name", "b").with("rename", "b");
    Step both = new Step(script.xml().update("fields", fields -> fields.add(second)));

    Flow result =
        rewrites(RULE, start(flow("in > js > out", both, file("out", "b"))), "js", "in > js > out");

    assertThat(result.step("js").xml().all("fields/field"))
        .extracting(field -> field.text("name"))
        .containsExactly("b");
  }

  @Test
  void keepsOneThatALaterCalculationMayReadUnderTheNameThatKettleGaveIt() {
    Flow flow = calculating("a_1", "b").flow();

    ignores(RULE, start(flow.edit().put(Steps.query("in")).build()), "sum");
  }

  @Test
  void keepsOneThatALaterCalculationUsesAmongUnknownColumns() {
    Flow flow = calculating("a", "b").flow();

    ignores(RULE, start(flow.edit().put(Steps.query("in")).build()), "sum");
  }
}
