package flowopt.rewrite.tune;

import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.ORDERS;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Rule;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class ConvertLazilyTest {
  private static final Rule RULE = new ConvertLazily(ConvertLazily.Switch.ON);
  private static final String PATHS = "in > keep > look > out; names > look";

  @Test
  void appliesToACleanFileWhoseBytesReachNoTarget() {
    Flow flow = flow(PATHS, filter("keep", "amount > 5"), file("out", "name"));

    refuses(RULE, start(flow), "in", "a bad value");
    assertThat(
            rewrites(RULE, start(flow, "in=clean-input"), "in", PATHS)
                .step("in")
                .xml()
                .flag("lazy_conversion"))
        .isTrue();
  }

  @Test
  void refusesWhereATargetWouldCopyTheBytes() {
    refuses(
        RULE,
        start(flow(PATHS, filter("keep", "amount > 5"), file("out", "id name")), "in=clean-input"),
        "in",
        "'out' can tell the file's bytes");
  }

  @Test
  void letsAFileGetTheBytesOnceTheyAreAssertedToBeWhatItWouldWrite() {
    Step keep = filter("keep", "amount > 5");
    String[] facts = {"in=clean-input", "in=exact-format"};

    rewrites(RULE, start(flow(PATHS, keep, file("out", "id name")), facts), "in", PATHS);
    refuses(
        RULE,
        start(flow(PATHS, keep, with(file("out", "id name"), "file/fast_dump=Y")), facts),
        "in",
        "'out' can tell");
  }

  @Test
  void switchesTheInputsOfAUnionTogether() {
    String paths = "in > both > out; more > both";
    Flow flow =
        flow(paths, csv("more", ORDERS), Steps.append("both", "in", "more"), file("out", "region"));

    refuses(RULE, start(flow, "in=clean-input"), "in", "a bad value");
    Flow result = rewrites(RULE, start(flow, "in=clean-input", "more=clean-input"), "in", paths);

    assertThat(result.step("more").xml().flag("lazy_conversion")).isTrue();
  }

  @Test
  void refusesWhereAStepFailsOnLazyFields() {
    Step keep =
        with(
            filter("keep", "region = north"),
            "compare/condition/value/type=Integer",
            "compare/condition/value/text=5");

    refuses(
        RULE,
        start(flow(PATHS, keep, file("out", "name")), "in=clean-input"),
        "in",
        "'keep' does not handle lazy fields");
  }

  @Test
  void turnsItOffOnTheSameTerms() {
    Rule off = new ConvertLazily(ConvertLazily.Switch.OFF);
    Step lazy = with(csv("in", ORDERS), "lazy_conversion=Y");
    Flow flow = flow(PATHS, lazy, filter("keep", "amount > 5"), file("out", "name"));

    refuses(off, start(flow), "in", "a bad value");
    refuses(
        off,
        start(flow(PATHS, lazy, filter("keep", "amount > 5")), "in=clean-input"),
        "in",
        "'out' can tell");
    assertThat(
            rewrites(off, start(flow, "in=clean-input"), "in", PATHS)
                .step("in")
                .xml()
                .flag("lazy_conversion"))
        .isFalse();
  }

  @Test
  void refusesWhereTheBytesWouldBeCopiedAlthoughTheFileHasAnotherFormat() {
    String[] facts = {"in=clean-input", "in=exact-format"};
    Step in = csv("in", "day:Date paid:Boolean");
    Step zone =
        Steps.step(
            "zone",
            "SelectValues",
            "fields/meta/name=day",
            "fields/meta/date_format_timezone=Asia/Tokyo");
    Flow shifted = flow("in > zone > out", in, zone, file("out", "day"));

    refuses(RULE, start(shifted, facts), "in", "'out' can tell");
    refuses(RULE, start(flow("in > out", in, file("out", "paid")), facts), "in", "'out' can tell");
  }

  @Test
  void refusesWhereAStepWouldHashTheBytes() {
    Step once = Steps.step("keep", "UniqueRowsByHashSet", "store_values=Y", "fields/field/name=id");

    refuses(
        RULE,
        start(flow(PATHS, once, file("out", "name")), "in=clean-input"),
        "in",
        "'keep' does not handle lazy");
  }

  @Test
  void refusesWhereAStepWouldNotTakeAnEmptyFieldForNull() {
    Step lazy = with(csv("in", ORDERS), "lazy_conversion=Y");
    Rule off = new ConvertLazily(ConvertLazily.Switch.OFF);
    Step sum = Steps.calc("calc", "r", "ADD", "id", "amount");
    Step product = Steps.calc("calc", "r", "MULTIPLY", "id", "amount");
    String paths = "in > calc > out";

    refuses(
        off,
        start(flow(paths, lazy, sum, file("out", "r")), "in=clean-input"),
        "in",
        "'calc' does not");
    rewrites(
        off, start(flow(paths, lazy, product, file("out", "r")), "in=clean-input"), "in", paths);
    refuses(
        RULE,
        start(flow(paths, product, file("out", "r")), "in=clean-input"),
        "in",
        "'calc' does not");
  }

  @Test
  void refusesWhereAFileHasAnotherEncoding() {
    Step in = with(csv("in", ORDERS), "encoding=UTF-8");
    Step out = file("out", "region");
    Flow same = flow("in > out", in, with(out, "encoding=utf-8"));
    Flow other = flow("in > out", in, with(out, "encoding=ISO-8859-1"));

    rewrites(RULE, start(same, "in=clean-input"), "in", "in > out");
    refuses(RULE, start(other, "in=clean-input", "in=exact-format"), "in", "'out' can tell");
    refuses(RULE, start(flow("in > out", in, out), "in=clean-input"), "in", "'out' can tell");
  }
}
