package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.script;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RememberResultsTest {
  private static final Rule RULE = new RememberResults();

  private static Plan running(String code) {
    return start(flow("in > js > out", script("js", code, "size")));
  }

  @Test
  void wrapsAScriptOfTextWhichStaysUnderstood() {
    Flow result =
        rewrites(RULE, running("var size = String(customer).length;"), "js", "in > js > out");

    Analysis analysis = Analysis.of(result);
    assertThat(result.step("js").xml().toString()).contains("memo_all[memo_k] = [size];");
    assertThat(analysis.facts(result.step("js")).worksRowByRow()).isTrue();
    ignores(RULE, start(result), "js");
  }

  @Test
  void aWrappedScriptThatWasEditedToReadMoreStaysPut() {
    Flow result =
        rewrites(RULE, running("var size = String(customer).length;"), "js", "in > js > out");
    String edited =
        new String(result.toBytes(), UTF_8)
            .replace("String(customer)", "String(customer + region)");

    Flow flow = Flow.parse("edited.ktr", edited.getBytes(UTF_8));

    assertThat(Analysis.of(flow).facts(flow.step("js")).fixedReason())
        .get()
        .asString()
        .contains("remembers results");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "var size = amount * 2;",
        "var size = String(customer).length + Math.random();",
        "var size; if (customer != null) { size = 1; }",
        "var size = f(customer); function f(text) { return 1; }",
        "var size = 1; trans_Status = customer == null ? SKIP_TRANSFORMATION : CONTINUE_TRANSFORMATION;"
      })
  void leavesAScriptThatDependsOnMoreOrCannotBeWrapped(String code) {
    ignores(RULE, running(code), "js");
  }
}
