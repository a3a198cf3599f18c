package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.sequence;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Rule;
import flowopt.testing.Expect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilterDatesAsTextTest {
  private static final Rule RULE = new FilterDatesAsText();
  private static final Step IN = csv("in", "id:Integer stamp:String");
  private static final Step PARSE =
      with(
          calc("parse", "day", "COPY_FIELD", "stamp", ""),
          "calculation/value_type=Date",
          "calculation/conversion_mask=yyyy-MM-dd HH:mm");

  private static Step since(String field, String function) {
    return with(
        filter("keep", field + " " + function + " x"),
        "compare/condition/value/type=Date",
        "compare/condition/value/text=2024/08/01 00:00:00.000");
  }

  private static Step retype(String... settings) {
    return with(
        step(
            "parse",
            "SelectValues",
            "fields/meta/name=stamp",
            "fields/meta/type=Date",
            "fields/meta/conversion_mask=yyyy/MM/dd"),
        settings);
  }

  @Test
  void leavesAConstantThatSomeClockSkips() {
    // Summer time began at that midnight in São Paulo.
    Step keep = with(since("day", ">="), "compare/condition/value/text=2018/11/04 00:00:00.000");

    ignores(RULE, start(flow("in > parse > keep > out", IN, PARSE, keep)), "keep");
  }

  @Test
  void leavesTextThatIsGivenALengthBehindAFile() {
    Step file = step("file", "TextFileOutput", "fields/field/name=stamp");
    Step size = step("size", "SelectValues", "fields/field/name=stamp", "fields/field/length=9");
    String paths = "in > file > size > parse > keep > out";

    ignores(RULE, start(flow(paths, IN, file, size, PARSE, since("day", "<"))), "keep");
  }

  @Test
  void putsATestThatCannotFailAheadOfTheParser() {
    Flow result =
        rewrites(
            RULE,
            start(flow("in > parse > keep > out", IN, PARSE, since("day", ">="))),
            "keep",
            "in > Filter date text > parse > keep > out");

    Step guard = result.step("Filter date text");
    assertThat(guard.xml().text("condition"))
        .contains("(stamp.compareTo(\"2024-08-01\") >= 0)", "stamp.charAt(10) != ' '");
    assertThat(Analysis.of(result).facts(guard).throwReason()).isEmpty();
  }

  @Test
  void followsSelectValuesAndANegatedBound() {
    Step before = with(since("stamp", ">"), "compare/condition/negated=Y");

    Flow result =
        rewrites(
            RULE,
            start(flow("in > parse > keep > out", IN, retype(), before)),
            "keep",
            "in > Filter date text > parse > keep > out");

    assertThat(result.step("Filter date text").xml().text("condition"))
        .contains("(stamp.compareTo(\"2024/08/01~\") < 0)", "stamp.length() > 10");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "conversion_mask=dd/MM/yyyy",
        "conversion_mask=yyyy-MM-dd HH:mm Z",
        "date_format_lenient=true",
        "date_format_timezone=Asia/Tokyo",
        "date_format_locale=th_TH"
      })
  void leavesTextWhoseDayIsNotTheOneThatItSpells(String setting) {
    ignores(
        RULE,
        start(
            flow(
                "in > parse > keep > out",
                IN,
                retype("fields/meta/" + setting),
                since("stamp", ">="))),
        "keep");
  }

  @Test
  void leavesRowsThatAStepBetweenCountsAndTermsThatBoundNothing() {
    Expect.refuses(
        RULE,
        start(
            flow(
                "in > parse > count > keep > out",
                IN,
                PARSE,
                sequence("count", "n"),
                since("day", ">="))),
        "keep",
        "'count' must get the same rows: it numbers the rows");
    ignores(RULE, start(flow("in > parse > keep > out", IN, PARSE, since("day", "<>"))), "keep");
  }
}
