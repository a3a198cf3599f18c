package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.condition;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rule;
import org.junit.jupiter.api.Test;

class CompareInJavaTest {
  private static final Rule RULE = new CompareInJava();
  private static final String JAVA = "keep (in Java)";
  private static final Step LAZY =
      with(csv("in", "price:Number amount:Integer region:String"), "lazy_conversion=Y");

  private static Plan plan(Step in, Step keep) {
    return start(flow("in > keep > out", in, keep));
  }

  private static Step price(String function, String constant) {
    return with(
        filter("keep", "price " + function + " " + constant),
        "compare/condition/value/type=Number");
  }

  private static String code(Flow flow) {
    return flow.step(JAVA).xml().text("condition");
  }

  @Test
  void takesThePlaceOfAFilterAndItsDummy() {
    Step keep = filter("keep", "amount >= 5 AND amount < 9", "out", "bin");
    Plan plan = start(flow("in > keep > out; keep > bin", LAZY, keep, dummy("bin")));

    assertThat(code(rewrites(RULE, plan, "keep", "in > " + JAVA + " > out")))
        .isEqualTo("amount != null && amount.longValue() >= 5L && amount.longValue() < 9L");
  }

  @Test
  void leavesTheOtherTermsInTheirOrder() {
    Step keep = filter("keep", "region <> a AND amount = 5 AND region <> b");

    Flow result =
        rewrites(RULE, plan(LAZY, keep), "keep", "in > keep (early) > " + JAVA + " > keep > out");

    assertThat(condition(result.step("keep (early)"))).isEqualTo("region <> a");
    assertThat(condition(result.step("keep"))).isEqualTo("region <> b");
  }

  @Test
  void comparesTextIfThatIsAllAndTheCompilerRunsAnyway() {
    Step keep = filter("keep", "region <> a AND region = b");
    Step java = step("java", "JavaFilter", "condition=true");
    Plan plan = start(flow("in > keep > java > out", LAZY, keep, java));

    assertThat(code(rewrites(RULE, plan, "keep", "in > " + JAVA + " > java > out")))
        .isEqualTo("!\"a\".equals(region) && \"b\".equals(region)");
    ignores(RULE, plan(LAZY, keep), "keep");
  }

  @Test
  void leavesTextThatIsTrimmedOrOrderedOrWouldNeedAStepOfItsOwn() {
    Step java = step("java", "JavaFilter", "condition=true");
    Step trimmed =
        with(csv("in", "region:String"), "lazy_conversion=Y", "fields/field/trim_type=both");
    String paths = "in > keep > java > out";

    ignores(RULE, start(flow(paths, trimmed, filter("keep", "region = a"), java)), "keep");
    ignores(RULE, start(flow(paths, LAZY, filter("keep", "region > a"), java)), "keep");
    ignores(
        RULE, start(flow(paths, LAZY, filter("keep", "region = a AND amount < 5"), java)), "keep");
  }

  @Test
  void takesNotANumberForTheGreatest() {
    assertThat(
            code(rewrites(RULE, plan(LAZY, price(">", "1.5")), "keep", "in > " + JAVA + " > out")))
        .isEqualTo("price != null && !(price.doubleValue() <= 1.5)");
  }

  @Test
  void leavesComparisonsThatJavaWouldMakeOtherwise() {
    ignores(RULE, plan(LAZY, filter("keep", "amount < 5")), "keep");
    ignores(RULE, plan(LAZY, price(">=", "0.0")), "keep");
    ignores(RULE, plan(LAZY, filter("keep", "price > 5")), "keep");
    ignores(RULE, plan(with(LAZY, "fields/field/decimal=x"), price(">", "1.5")), "keep");
  }

  @Test
  void leavesAConvertedNumberAndOneBesideAFieldThatJavaWouldBind() {
    Step keep = filter("keep", "amount > 5");

    ignores(RULE, plan(with(LAZY, "lazy_conversion=N"), keep), "keep");
    ignores(
        RULE,
        plan(with(csv("in", "amount:Integer Value:Date"), "lazy_conversion=Y"), keep),
        "keep");
  }

  @Test
  void leavesANumberThatIsTextWithoutLookupRows() {
    String paths = "in > look > keep > out; names > look";
    Step names = with(csv("names", "customer:String rank:Integer"), "lazy_conversion=Y");
    Step look = lookup("look", "names", "customer", "rank");
    Step keep = filter("keep", "rank > 5");

    ignores(RULE, start(flow(paths, names, look, keep)), "keep");
    rewrites(
        RULE,
        start(flow(paths, names, with(look, "lookup/value/type=Integer"), keep)),
        "keep",
        paths.replace("keep", JAVA));
  }

  @Test
  void leavesTextWhoseMetadataAFileHasChanged() {
    Step java = step("java", "JavaFilter", "condition=true");
    Step file = step("file", "TextFileOutput", "encoding=UTF-16", "fields/field/name=region");
    Step keep = filter("keep", "region = a");

    ignores(RULE, start(flow("in > file > keep > java > out", LAZY, file, keep, java)), "keep");
  }
}
