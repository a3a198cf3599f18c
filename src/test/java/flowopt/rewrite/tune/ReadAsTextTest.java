package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.append;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Rule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadAsTextTest {
  private static final Rule RULE = new ReadAsText();
  private static final String COLUMNS = "id:Integer day:Date amount:Integer";
  private static final Step OUT = with(file("out", "id"), "fields/field/format=#");

  private static Step source(String name) {
    return with(csv(name, COLUMNS), "fields/field/format=#");
  }

  private static String types(Flow flow, String source) {
    return flow.step(source).xml().all("fields/field").stream()
        .map(field -> field.text("type"))
        .toList()
        .toString();
  }

  @Test
  void readsWhatNothingUsesAsText() {
    Flow flow = flow("in > keep > out", source("in"), filter("keep", "amount > 5"), OUT);

    assertThat(types(rewrites(RULE, start(flow), "in", "in > keep > out"), "in"))
        .isEqualTo("[Integer, String, Integer]");
    ignores(RULE, start(flow("in > out")), "in");
  }

  @Test
  void passesOnTheTextThatAFileWouldWriteAgainInEachInputOfAUnion() {
    String paths = "in > both > out; more > both";
    Flow flow = flow(paths, source("in"), source("more"), append("both", "in", "more"), OUT);

    Flow result = rewrites(RULE, start(flow, "in=exact-format", "more=exact-format"), "in", paths);

    assertThat(types(result, "in"))
        .isEqualTo("[String, String, String]")
        .isEqualTo(types(result, "more"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fields/field/format=000",
        "fields/field/length=8",
        "enclosure_forced=Y",
        "file/fast_dump=Y",
        "separator=-"
      })
  void keepsAValueThatTheFileWritesOtherwiseThanItsText(String setting) {
    Flow flow = flow("in > out", source("in"), with(OUT, setting));

    assertThat(types(rewrites(RULE, start(flow, "in=exact-format"), "in", "in > out"), "in"))
        .startsWith("[Integer");
  }

  @Test
  void keepsAValueForAFileWithSeveralInputsWhichTheCheckComparesByType() {
    String paths = "in > out; more > out";
    Flow flow = flow(paths, source("in"), source("more"), OUT);
    Flow result = rewrites(RULE, start(flow, "in=exact-format", "more=exact-format"), "in", paths);

    assertThat(types(result, "in")).isEqualTo("[Integer, String, String]");
  }

  @Test
  void asksForTheFact() {
    Step in = with(csv("in", "id:Integer"), "fields/field/format=#");

    refuses(RULE, start(flow("in > out", in, OUT)), "in", "another spelling");
  }
}
