package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.condition;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilterCapturesAsTextTest {
  private static final Rule RULE = new FilterCapturesAsText();
  private static final String MATCHES = "cut=always-matches";
  private static final String GUARDED = "in > keep (as text) > cut > keep > out";
  private static final Step IN = csv("in", "request:String size:Integer");
  private static final Step CUT =
      step(
          "cut",
          "RegexEval",
          "script=\\w+ (\\S+) .*",
          "matcher=request",
          "allowcapturegroups=Y",
          "replacefields=Y",
          "fields/field/name=path",
          "fields/field/type=String");

  private static Step path(String function, String constant, boolean negated) {
    return with(
        filter("keep", "path = x"),
        "compare/condition/function=" + function,
        "compare/condition/value/text=" + constant,
        "compare/condition/negated=" + (negated ? "Y" : "N"));
  }

  private static Plan plan(Step cut, Step keep, String... facts) {
    return start(flow("in > cut > keep > out", IN, cut, keep), facts);
  }

  private static String code(Flow flow) {
    return flow.step("keep (as text)").xml().text("condition");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=", "CONTAINS", "ENDS WITH"})
  void dropsTextThatLacksWhatTheGroupMustHold(String function) {
    Flow result = rewrites(RULE, plan(CUT, path(function, ".png", false)), "keep", GUARDED);

    assertThat(code(result)).isEqualTo("(request != null && request.contains(\".png\"))");
    assertThat(condition(result.step("keep"))).isEqualTo("path " + function + " .png");
  }

  @Test
  void keepsATestOfTheStartForTextThatDoesNotMatch() {
    Flow result = rewrites(RULE, plan(CUT, path("STARTS WITH", "/a/", false)), "keep", GUARDED);

    assertThat(code(result)).contains("request.startsWith(\"/a/\", request.indexOf(\" \", 0) + 1)");
  }

  @Test
  void asksWhetherAllTextMatchesBeforeItDropsWhatStartsSo() {
    Plan plan = plan(CUT, path("STARTS WITH", "/a/", true));

    assertThat(refuses(RULE, plan, "keep", "does not match").release().orElseThrow())
        .hasToString(MATCHES);
  }

  @Test
  void takesThePlaceOfAFilterAndItsDummyIfAllTextMatches() {
    Step keep = with(path("STARTS WITH", "/a/", false), "send_true_to=bin", "send_false_to=out");
    Plan plan =
        start(flow("in > cut > keep > out; keep > bin", IN, CUT, keep, dummy("bin")), MATCHES);

    assertThat(code(rewrites(RULE, plan, "keep", "in > keep (as text) > cut > out")))
        .startsWith("!(request != null && request.startsWith(\"/a/\", ");
  }

  @Test
  void leavesTheFilterItsOtherTerms() {
    Step keep =
        with(
            filter("keep", "path = /a/ AND size > 5"),
            "compare/condition/conditions/condition/function=STARTS WITH");

    Flow result = rewrites(RULE, plan(CUT, keep, MATCHES), "keep", GUARDED);

    assertThat(condition(result.step("keep"))).isEqualTo("size > 5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ifnull=.png", "nullif=-", "trimtype=both", "name=request"})
  void leavesAFieldThatIsNotJustTheGroup(String setting) {
    Step cut = with(CUT, "fields/field/" + setting);
    Step keep =
        with(
            path("=", ".png", false),
            "compare/condition/leftvalue=" + cut.xml().text("fields/field/name"));

    ignores(RULE, plan(cut, keep, MATCHES), "keep");
  }

  @ParameterizedTest
  @ValueSource(strings = {"${x}", "%%x%%", "a\"b", "a\\b", "é", " a", "size"})
  void leavesAConstantThatMeansMoreInAJavaFilter(String constant) {
    ignores(RULE, plan(CUT, path("=", constant, false)), "keep");
  }

  @Test
  void leavesWhatAGroupMustLack() {
    ignores(RULE, plan(CUT, path("<>", "/a/", false), MATCHES), "keep");
    ignores(RULE, plan(CUT, path("CONTAINS", "/a/", true), MATCHES), "keep");
  }

  @Test
  void countsNoDelimitersInTextThatIsTrimmedFirst() {
    Step in = with(IN, "fields/field/trim_type=left");
    Step keep = path("STARTS WITH", "/a/", true);

    ignores(RULE, start(flow("in > cut > keep > out", in, CUT, keep), MATCHES), "keep");
  }

  @Test
  void leavesTextThatAFileHasPadded() {
    Step file = step("file", "TextFileOutput", "file/pad=Y", "fields/field/name=request");
    Step keep = path("STARTS WITH", "/a/", true);

    ignores(
        RULE, start(flow("in > file > cut > keep > out", IN, file, CUT, keep), MATCHES), "keep");
  }

  @Test
  void countsNoDelimitersInTextThatMayInheritANumbersTrimming() {
    Step in = with(csv("in", "request:Integer"), "fields/field/trim_type=both");
    Step text =
        step(
            "text",
            "SelectValues",
            "fields/meta/name=request",
            "fields/meta/type=String",
            "fields/meta/conversion_mask= 0");
    Step cut = with(CUT, "script=(\\d+)");
    Plan plan =
        start(
            flow("in > text > cut > keep > out", in, text, cut, path("STARTS WITH", "1", false)),
            MATCHES);

    assertThat(code(rewrites(RULE, plan, "keep", "in > text > keep (as text) > cut > keep > out")))
        .isEqualTo("(request != null && request.contains(\"1\"))");
  }

  @Test
  void leavesTextThatIsGivenALengthBehindAFile() {
    Step file = step("file", "TextFileOutput", "fields/field/name=request");
    Step size = step("size", "SelectValues", "fields/field/name=request", "fields/field/length=5");
    Step keep = path("STARTS WITH", "/a/", true);

    ignores(
        RULE,
        start(flow("in > file > size > cut > keep > out", IN, file, size, CUT, keep), MATCHES),
        "keep");
  }
}
