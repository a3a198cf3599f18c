package flowopt.analysis;

import static flowopt.testing.Expect.becomes;
import static flowopt.testing.Expect.stays;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.ORDERS;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.join;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.sequence;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.unique;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Move;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class CommutationTest {
  private static final Step KEEP = filter("keep", "region = north");
  private static final Step SMALL_SORT = with(sort("sort", "region"), "sort_size=1000");

  @Test
  void keepsAReaderBehindItsWriter() {
    stays(
        flow("in > look > keep > out; names > look", filter("keep", "NAME = Ada")),
        "'keep' uses 'name', which 'look' writes");
  }

  @Test
  void keepsAFilterBehindACounter() {
    stays(flow("in > count > keep > out", sequence("count", "n"), KEEP), "it numbers the rows");
  }

  @Test
  void keepsAStepThatCanThrowBehindItsGuardUnlessItNeverFails() {
    Flow flow =
        flow(
            "in > guard > ratio > keep > out",
            filter("guard", "amount <> 0"),
            calc("ratio", "r", "DIVIDE", "id", "amount"),
            filter("keep", "r = 1"));

    stays(flow, "'ratio' could fail on rows that 'guard' drops");
    becomes(flow, "in > ratio > keep > guard > out", "ratio=never-fails");
  }

  @Test
  void takesAFilterOnAFieldOfUnknownTypeForOneThatCanThrow() {
    stays(
        flow("in > most > keep > out", query("in"), filter("most", "amount <> 0"), KEEP),
        "could fail on rows that 'most' drops");
  }

  @Test
  void letsAFilterOnALazyNumberPassAnotherOnlyInACleanFile() {
    Step lazy = with(csv("in", ORDERS), "lazy_conversion=Y");
    Flow flow =
        flow(
            "in > most > keep > out",
            lazy,
            filter("most", "id <> 3"),
            filter("keep", "amount = 5"));

    stays(flow, "'amount' is converted lazily");
    becomes(flow, "in > keep > most > out", "keep=never-fails");
  }

  @Test
  void aCleanFileReleasesALazyFieldButNoConstantThatIsReadByItsFormat() {
    Step lazy = with(csv("in", ORDERS), "lazy_conversion=Y");
    Function<String, Flow> keeping =
        test ->
            flow("in > most > keep > out", lazy, filter("most", "id <> 3"), filter("keep", test));

    becomes(keeping.apply("amount CONTAINS 5"), "in > keep > most > out", "in=clean-input");
    stays(keeping.apply("amount = 5"), "by the file's format of 'amount'", "in=clean-input");
  }

  @Test
  void crossesASortThatFitsItsBufferAndGivesTheBound() {
    Flow flow = flow("in > sort > keep > out", sort("sort", "id"), KEEP);

    becomes(flow, "in > keep > sort > out");
    Move.SortBound bound = Sketch.plan(flow).moves().get(0).bounds().get(0);
    assertThat(bound.bufferRows()).isEqualTo(1_000_000);
    assertThat(bound.expectedRows()).isEqualTo(100_000);
  }

  @Test
  void crossesASortThatSpillsOnlyIfTiesDoNotMatter() {
    Flow flow = flow("in > sort > keep > out", SMALL_SORT, KEEP);

    stays(flow, "holds 1,000 rows of the 100,000 expected");
    becomes(flow, "in > keep > sort > out", "sort=ties-do-not-matter");
    becomes(flow, "in > keep > sort > out", "out=order-does-not-matter");
  }

  @Test
  void putsNoHopeInAGuessedSelectivity() {
    Step sort = with(sort("sort", "id"), "sort_size=50000");

    stays(
        flow(
            "in > first > count > sort > keep > out",
            filter("first", "id = 1"),
            sequence("count", "n"),
            sort,
            KEEP),
        "holds 50,000 rows");
  }

  @Test
  void crossesASortThatSpillsWhenOnlyOrderFreeTotalsSeeItsTies() {
    String paths = "in > sort > group > keep > out";

    becomes(
        flow(paths, SMALL_SORT, group("group", "region", "n:id:COUNT_ALL"), KEEP),
        "in > keep > sort > group > out");
    becomes(
        flow(paths, SMALL_SORT, group("group", "region", "n:id:FIRST"), KEEP),
        "in > sort > keep > group > out");
  }

  @Test
  void passesAGroupByOnlyOnKeysOfSortedRows() {
    Step group = group("group", "region", "total:amount:SUM");

    stays(
        flow(
            "in > sort > group > keep > out",
            sort("sort", "region"),
            group,
            filter("keep", "total > 5")),
        "uses 'total'");
    stays(flow("in > group > keep > out", group, KEEP), "not known to be sorted");
    stays(
        flow("in > sort > group > keep > out", sort("sort", "id region"), group, KEEP),
        "not known to be sorted");
  }

  @Test
  void passesUniqueRowsOnlyOnItsKeys() {
    String paths = "in > sort > once > keep > out";

    Flow byRegion = flow(paths, sort("sort", "region"), unique("once", "region"), KEEP);

    becomes(byRegion, "in > keep > sort > once > out", "sort=ties-do-not-matter");
    stays(byRegion, "their order may decide which values survive");
    stays(
        flow(paths, sort("sort", "id"), unique("once", "id"), KEEP),
        "'region', which is not a key of 'once'");
  }

  @Test
  void keepsALookupBehindAGroupWhoseKeysMayBeNullOrEmpty() {
    Flow flow =
        flow(
            "in > sort > group > look > keep > out; names > look",
            with(csv("in", "customer:String amount:Integer"), "fields/field/trim_type=both"),
            sort("sort", "customer"),
            group("group", "customer", "total:amount:SUM"),
            filter("keep", "name = Ada"));

    stays(flow, "such as null and empty text");
  }

  @Test
  void keepsANewFieldBehindTheStepThatFreesItsName() {
    Flow flow =
        flow(
            "in > score > pick > look > keep > out; names > look",
            csv("in", "customer:String name:String amount:Integer"),
            script("score", "var score = amount * 2;", "score"),
            select("pick", "customer score"),
            filter("keep", "name = Ada"));

    stays(flow, "a field named 'name' may exist until 'pick' removes it");
  }

  @Test
  void onlyMakesRoomWhereStreamsSplitAndRejoin() {
    Step fork = copying(csv("in", ORDERS));
    Step self = lookup("self", "other", "customer", "boss");
    Step other = select("other", "customer region:boss");
    Step score = script("score", "var score = amount * 2;", "score");
    Step out = file("out", "score boss");

    becomes(
        flow(
            "in > score > self > keep > out; in > other > self",
            fork,
            score,
            self,
            other,
            KEEP,
            out),
        "in > keep > score > self > out; in > other > self");
    stays(
        flow(
            "in > score > self > keep > out; in > other > self",
            fork,
            score,
            self,
            other,
            filter("keep", "boss = north"),
            out),
        "could then hang");
  }

  @Test
  void keepsTheSortThatAbsorbsTheMainRowsAheadOfTheLookup() {
    Flow flow =
        flow(
            "in > sort > self > keep > out; in > other > self",
            copying(csv("in", ORDERS)),
            sort("sort", "id"),
            lookup("self", "other", "customer", "boss"),
            select("other", "customer region:boss"),
            filter("keep", "boss = north"));

    stays(flow, "could then hang");
  }

  @Test
  void keepsAFilterBehindHeldGroupsWhereStreamsRejoin() {
    stays(
        flow(
            "in > sort > totals > keep > join > out; sort > join",
            copying(sort("sort", "id")),
            with(group("totals", "id", "n:id:COUNT_ALL"), "all_rows=Y"),
            filter("keep", "id = 1"),
            join("join", "INNER", "keep", "sort", "id")),
        "could then hang");
  }

  @Test
  void keepsAValueOfAnotherTypeOutOfASortThatSpills() {
    Step odd =
        step(
            "odd",
            "Constant",
            "fields/field/name=odd",
            "fields/field/type=Integer",
            "fields/field/set_empty_string=Y");
    Flow flow =
        flow(
            "in > sort > odd > keep > out",
            with(sort("sort", "id"), "sort_size=3"),
            odd,
            filter("keep", "odd = 1"));

    stays(flow, "fails if 'odd' holds a value of another type");
  }

  @Test
  void keepsAStepThatCopiesBetweenSharedRowsAndTheirWriter() {
    Step clone = step("clone", "CloneRow", "nrclones=2");

    stays(
        flow("in > clone > sum > out", clone, calc("sum", "twice", "ADD", "id", "id")),
        "rows that another step still holds");
    becomes(
        flow("in > clone > keep > out", clone, filter("keep", "id = 1")),
        "in > keep > clone > out");
  }

  @Test
  void followsTheNameThatKettleGivesASecondField() {
    Step second = script("second", "var id = amount * 2;", "id");

    becomes(
        flow("in > second > keep > out", second, filter("keep", "id = 1")),
        "in > keep > second > out");
    stays(flow("in > second > keep > out", second, filter("keep", "id_1 = 1")), "uses 'id_1'");
  }

  @Test
  void keepsTheSubjectFromWhichACountOfRowsTakesItsMask() {
    Flow flow =
        flow(
            "in > sum > count > out",
            calc("sum", "twice", "ADD", "id", "id"),
            group("count", "id", "n:twice:COUNT_ANY"));

    stays(flow, "'twice'");
  }

  @Test
  void takesANumberedNameAmongUnknownColumnsForAnAddedField() {
    Step add = calc("add", "total", "ADD", "a", "b");
    Flow read = flow("q > add > keep > out", query("q"), add, filter("keep", "total_1 = 5"));
    Flow listed = flow("q > add > out", query("q"), add, file("out", "total_1"));
    Flow removed =
        flow(
            "q > add > drop > out",
            query("q"),
            add,
            step("drop", "SelectValues", "fields/remove/name=total"));

    assertThat(List.of(read, listed, removed)).noneMatch(flow -> Sketch.plan(flow).changesFlow());
  }

  @Test
  void keepsAFilterBehindTheStepWhoseFieldKettleMayHaveNumbered() {
    Flow flow =
        flow(
            "in > add > pick > keep > out",
            Steps.query("in"),
            Steps.calc("add", "x", "ADD", "id", "id"),
            Steps.select("pick", "id x_1:y"),
            filter("keep", "y = 5"));

    List<String> hops = Sketch.hops(Sketch.optimized(flow, "keep=never-fails"));

    assertThat(hops).contains("in > add");
  }

  @Test
  void aLazyNumberFailsAgainstTextEvenInACleanFile() {
    Step keep = with(filter("keep", "amount = 5"), "compare/condition/value/type=String");
    Flow flow =
        flow(
            "in > most > keep > out",
            with(csv("in", ORDERS), "lazy_conversion=Y"),
            filter("most", "id <> 3"),
            keep);

    assertThat(Sketch.hops(Sketch.optimized(flow, "in=clean-input"))).contains("most > keep");
  }

  @Test
  void aSettledVariableInAFieldsNameCanStillFail() {
    Flow flow = flow("in > keep > out", filter("keep", "${FIELD} = 5"));

    Analysis analysis = Analysis.of(flow, Knowledge.of(flow, Map.of("FIELD", "amount")));

    assertThat(analysis.facts(flow.step("keep")).throwReason())
        .get()
        .asString()
        .contains("variable");
  }
}
