package flowopt.analysis.equivalence;

import static flowopt.analysis.equivalence.Change.change;
import static flowopt.testing.Steps.append;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.tags;
import static flowopt.testing.Steps.with;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What Kettle's conversions keep from one use to the next, and what they leave undone. */
class ConversionsTest {
  private static final String TWO_KINDS = "it may parse 's' as two kinds of number";

  @Test
  void aSortKeepsTwoUsersOfTheDateFormatterApart() {
    Step denormaliser =
        step(
            "first",
            "Denormaliser",
            "key_field=d",
            "group/field/name=k",
            "fields/field/field_name=x",
            "fields/field/target_name=v",
            "fields/field/target_type=Integer");

    withoutTheSortBehind(mapper("first", "k"), "").passes();
    String reason = "'first' would no longer finish before 'second' gets rows";
    for (Step first : List.of(mapper("first", "d"), denormaliser)) {
      withoutTheSortBehind(first, "").isRefused(reason);
    }
    withoutTheSortBehind(lookup("first", "side", "d", "v"), "; side > first").isRefused(reason);
  }

  private static Step mapper(String name, String field) {
    return step(name, "ValueMapper", "field_to_use=" + field, "target_field=" + name);
  }

  private static Change withoutTheSortBehind(Step first, String side) {
    return change(
            "in > first > sort > second > out" + side,
            "in > first > second > out" + side,
            csv("in", "k:Integer x:Integer d:Date e:Date"),
            csv("side", "d:String v:String"),
            first,
            sort("sort", "k"),
            mapper("second", "e"),
            file("out", "second"))
        .assuming("out=order-does-not-matter");
  }

  @Test
  void twoFiltersHaveAParserEach() {
    fusing("Integer").passes();
    fusing("BigNumber").isRefused(TWO_KINDS);
  }

  private static Change fusing(String type) {
    Element both = Element.of("conditions", isText("a"), isText("b"));
    return change(
            "in > one > two > out",
            "in > one > out",
            csv("in", "a:Number b:" + type + " s:String"),
            filterOn("one", isText("a")),
            filterOn("two", isText("b")))
        .becoming(filterOn("one", Element.of("condition", both)));
  }

  private static Element isText(String field) {
    return tags("condition", "leftvalue=" + field, "function==", "rightvalue=s");
  }

  private static Step filterOn(String name, Element condition) {
    return Step.create(name, "FilterRows", Element.of("compare", condition));
  }

  @Test
  void theFirstRowDecidesHowAFieldIsParsed() {
    filterAheadOf(denormaliser("Integer")).passes();
    filterAheadOf(denormaliser("BigNumber")).isRefused(TWO_KINDS);
    filterAheadOf(subtracting("a")).passes();
    filterAheadOf(subtracting("b")).isRefused(TWO_KINDS);
  }

  private static Step denormaliser(String type) {
    return Step.create(
        "work",
        "Denormaliser",
        Element.leaf("key_field", "a"),
        tags("group", "field/name=k"),
        Element.of(
            "fields",
            tags("field", "field_name=s", "target_name=u", "target_type=Number"),
            tags("field", "field_name=s", "target_name=v", "target_type=" + type)));
  }

  private static Step subtracting(String from) {
    return Step.create(
        "work",
        "Calculator",
        tags("calculation", "field_name=u", "calc_type=SUBTRACT", "field_a=a", "field_b=s"),
        tags("calculation", "field_name=v", "calc_type=SUBTRACT", "field_a=" + from, "field_b=s"));
  }

  private static Change filterAheadOf(Step work) {
    return change(
        "in > sort > work > keep > out",
        "in > sort > keep > work > out",
        csv("in", "k:Integer a:Number b:BigNumber s:String"),
        sort("sort", "k"),
        work,
        filter("keep", "k = 5"),
        file("out", "v"));
  }

  @Test
  void aComparisonDoesNotTrimItsRightField() {
    comparingKeys("none").passes();
    comparingKeys("both").isRefused("'out' would get other");
  }

  private static Change comparingKeys(String trim) {
    return change(
        "in > sort > group > keep > out",
        "in > sort > keep > group > out",
        with(csv("in", "s:String k:String"), "fields/field/trim_type=" + trim),
        sort("sort", "k s"),
        group("group", "k s", "n:k:COUNT_ALL"),
        filterOn("keep", isText("k")));
  }

  @Test
  void equalConstantsNeedNotBeIdentical() {
    testingTheTextOfKeys("Integer").passes();
    testingTheTextOfKeys("BigNumber").isRefused("'out' would get other");
  }

  private static Change testingTheTextOfKeys(String type) {
    String head = "; in > a > both; more > b > both";
    return change(
        "both > sort > group > keep > out" + head,
        "both > sort > keep > group > out" + head,
        csv("in", "x:Integer"),
        csv("more", "x:Integer"),
        constant("a", type, "1.0"),
        constant("b", type, "1.00"),
        append("both", "a", "b"),
        sort("sort", "k"),
        group("group", "k", "m:x:SUM"),
        with(filter("keep", "k = a"), "compare/condition/function=CONTAINS"));
  }

  private static Step constant(String name, String type, String value) {
    return Step.create(
        name,
        "Constant",
        tags("fields", "field/name=k", "field/type=" + type, "field/nullif=" + value));
  }

  @Test
  void aNumberInATextFieldCannotBeSpilled() {
    String reason = "it copies or stores 'y', which may hold a value of another type";

    aheadOfTheSort("ADD", "s", "x").passes();
    aheadOfTheSort("ADD", "x", "s").isRefused(reason);
    aheadOfTheSort("SUBTRACT", "s", "x").isRefused(reason);
    aheadOfTheSort("REMOVE_TIME_FROM_DATE", "s", "").isRefused(reason);
  }

  private static Change aheadOfTheSort(String function, String a, String b) {
    return change(
            "in > sort > calc > out",
            "in > calc > sort > out",
            csv("in", "x:Integer s:String"),
            sort("sort", "x"),
            with(calc("calc", "y", function, a, b), "calculation/value_type=String"),
            file("out", "y"))
        .assuming("sort=fits-in-memory");
  }

  @Test
  void aCountOfRowsHasTheMaskOfItsSubject() {
    Step mask =
        step("mask", "SelectValues", "fields/meta/name=x", "fields/meta/conversion_mask=00");
    change(
            "in > mask > group > out",
            "in > group > mask > out",
            csv("in", "k:Integer x:Integer"),
            mask,
            with(group("group", "k", "n:x:COUNT_ANY"), "all_rows=Y"),
            file("out", "n"))
        .isRefused("other values in 'n'");
  }

  @Test
  void aSpillReplacesHalfACharacter() {
    Step cut =
        step(
            "work", "StringCut", "fields/field/in_stream_name=s", "fields/field/out_stream_name=y");
    Step distinct = group("next", "x", "n:y:COUNT_DISTINCT");

    storing(cut, file("next", "y")).passes();
    storing(with(cut, "type=StringOperations"), distinct).passes();
    for (Step work :
        List.of(
            cut,
            with(
                script("work", "var y = String(s).charAt(0);", "y"), "fields/field/type=String"))) {
      storing(work, distinct).isRefused("'y' with cut characters that a spill may have replaced");
    }
  }

  private static Change storing(Step work, Step next) {
    return change(
            "in > sort > work > next > out",
            "in > work > sort > next > out",
            csv("in", "x:Integer s:String"),
            sort("sort", "x"),
            work,
            next,
            file("out", next.is("GroupBy") ? "n" : "x"))
        .assuming("sort=fits-in-memory");
  }

  @Test
  void aFieldAndItsCopyHaveOneCollator() {
    behindACollatedSort("x").passes();
    behindACollatedSort("s").isRefused("the collator that a sort key shares with a copy of itself");
  }

  private static Change behindACollatedSort(String copied) {
    return change(
        "in > list > sort > again > keep > out",
        "in > list > sort > keep > again > out",
        csv("in", "x:Integer s:String"),
        Step.create(
            "list",
            "SelectValues",
            Element.of(
                "fields",
                tags("field", "name=s"),
                tags("field", "name=x"),
                tags("field", "name=" + copied, "rename=t"))),
        with(sort("sort", "s"), "fields/field/collator_enabled=Y"),
        sort("again", "t"),
        filter("keep", "s = a"),
        file("out", "x"));
  }
}
