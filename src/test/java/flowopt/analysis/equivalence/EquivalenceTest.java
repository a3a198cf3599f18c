package flowopt.analysis.equivalence;

import static flowopt.analysis.equivalence.Change.change;
import static flowopt.testing.Steps.ORDERS;
import static flowopt.testing.Steps.append;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.join;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.sequence;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.unique;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.analysis.Objection;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import flowopt.testing.Case;
import flowopt.testing.Sketch;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows, values and order. No rule takes part: each change is made by hand. */
class EquivalenceTest {
  private static final Step KEEP = filter("keep", "region = north");
  private static final Step SORT = sort("sort", "region");
  private static final String SORTED = "in > sort > group > keep > out";
  private static final String EARLY = "in > keep > sort > group > out";

  static List<Case> cases() throws Exception {
    return Case.all();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void refusesEachTrap(Case example) {
    Plan original = Sketch.start(Flow.read(example.file()));
    Flow other = example.isTrap() ? Flow.read(example.naive()) : example.optimized();

    Optional<Objection> objection =
        new Equivalence(original.analysis(), original.forecast()::rowsAtMost)
            .objectionTo(Analysis.of(other));

    assertThat(objection.isPresent()).as("%s", objection).isEqualTo(example.isTrap());
  }

  @Test
  void aFilterPassesALookupAndNoCounter() {
    change("in > look > keep > out; names > look", "in > keep > look > out; names > look", KEEP)
        .passes();
    change("in > count > keep > out", "in > keep > count > out", KEEP, sequence("count", "n"))
        .isRefused("'count' must get the same rows: it numbers the rows");
  }

  @Test
  void anySettingCounts() {
    change("in > keep > out", "in > keep > out", KEEP)
        .becoming(filter("keep", "region = south"))
        .isRefused("'out' would get other rows");
    Step sum = calc("sum", "total", "ADD", "id", "amount");
    change("in > sum > out", "in > sum > out", sum)
        .becoming(with(sum, "calculation/conversion_mask=000"))
        .isRefused("'out' would get other values in 'total'");
  }

  @Test
  void termsMayBeSplitAndTurnedAround() {
    change(
            "in > both > out; both > bin",
            "in > b > a > out",
            filter("both", "id < 2 OR amount < 3", "bin", "out"),
            dummy("bin"),
            with(filter("a", "id < 2"), "send_false_to=out"),
            with(filter("b", "amount < 3"), "send_false_to=a"))
        .passes();
    change(
            "in > both > out",
            "in > b > a > out",
            filter("both", "id < 2 OR amount < 3"),
            filter("a", "id < 2"),
            filter("b", "amount < 3"))
        .isRefused("'out' would get other rows");
  }

  @Test
  void nothingMeetsARowThatCouldFailItAndDidNotReachIt() {
    change(
            "in > keep > share > out",
            "in > share > keep > out",
            KEEP,
            calc("share", "each", "DIVIDE", "id", "amount"))
        .needs("share=never-fails", "'share' could fail on rows that 'keep' drops");
  }

  @Test
  void aLookupOfNoTypeMayFailWithoutLookupRows() {
    Step untyped = with(lookup("look", "names", "customer", "name"), "lookup/value/type=None");

    change(
            "in > keep > look > out; names > look",
            "in > look > keep > out; names > look",
            KEEP,
            untyped)
        .needs("look=never-fails", "it may fail if it gets no lookup rows");
  }

  @Test
  void aFilterOnTheKeysPassesASortAndAGroupThatIgnoresTies() {
    change(SORTED, EARLY, SORT, group("group", "region", "total:amount:SUM"), KEEP)
        .withRows(1e9)
        .passes();
  }

  @ParameterizedTest
  @ValueSource(strings = {"FIRST", "LAST", "CONCAT_COMMA"})
  void fittingTodayIsNotEnoughWhereTiesDecideValues(String aggregate) {
    change(SORTED, EARLY, SORT, group("group", "region", "one:customer:" + aggregate), KEEP)
        .needs("sort=ties-do-not-matter", "their order may decide which values survive");
  }

  @Test
  void fittingTodayIsEnoughWhereOnlyTheOrderOfTiesIsSeen() {
    change("in > sort > keep > out", "in > keep > sort > out", SORT, KEEP).passes();
    change("in > sort > keep > out", "in > keep > sort > out", SORT, KEEP)
        .withRows(2e6)
        .needs("sort=ties-do-not-matter", "holds 1,000,000 rows of the 2,000,000 expected");
  }

  @Test
  void theLastOfSeveralUpdatesSurvives() {
    Step update =
        step(
            "out",
            "InsertUpdate",
            "lookup/table=t",
            "lookup/key/name=region",
            "lookup/value/name=amount");

    change("in > sort > keep > out", "in > keep > sort > out", SORT, KEEP, update)
        .needs("sort=ties-do-not-matter", "which values survive");
  }

  @Test
  void aSortThatDropsDuplicatesKeepsOthersOnceItSpills() {
    change("in > sort > once > out", "in > sort > out", SORT, unique("once", "region"))
        .becoming(with(SORT, "unique_rows=Y"))
        .isRefused("'sort' reorders ties when it spills");
  }

  @Test
  void aGroupPassesAFieldOnAsAKeyAndNotAsAnAggregate() {
    String before = "in > sort > group > find > out; bosses > find";
    String after = "in > sort > find > group > out; bosses > find";
    Step[] steps = {
      SORT,
      group("group", "region", "total:amount:SUM"),
      csv("bosses", "region:String target:Integer"),
      with(lookup("find", "bosses", "region", "target"), "lookup/value/type=Integer"),
      file("out", "total target")
    };

    change(before, after, steps)
        .becoming(group("group", "region target", "total:amount:SUM"))
        .passes();
    change(before, after, steps)
        .becoming(group("group", "region", "total:amount:SUM target:target:FIRST_INCL_NULL"))
        .isRefused("'out' would get other");
  }

  @Test
  void aJoinWhoseKeysAreTrimmedOnOtherSidesIsNotKnownToBeSorted() {
    String before = "in > a > join > keep > out; people > b > join";
    String after = "in > a > join > out; people > keep > b > join";
    Function<String, Change> trimming =
        side ->
            change(
                before,
                after,
                with(csv("in", "code:String"), "fields/field/trim_type=both"),
                with(csv("people", "code:String state:String"), "fields/field/trim_type=" + side),
                sort("a", "code"),
                sort("b", "code"),
                join("join", "INNER", "a", "b", "code"),
                filter("keep", "state = live"));

    trimming.apply("both").passes();
    trimming
        .apply("right")
        .isRefused(
            "the keys of the join are not known to have the same types and to compare alike");
  }

  @Test
  void aDatabaseDateIsOfAnotherClassUntilAStepCopiesIt() {
    Step checksum =
        step(
            "hash",
            "CheckSum",
            "checksumtype=MD5",
            "resultfieldName=hash",
            "fields/field/name=day");
    Function<String, Change> ofType =
        type ->
            change(
                    "in > pick > hash > out",
                    "in > hash > pick > out",
                    query("in"),
                    select("pick", "day"),
                    checksum)
                .becoming(select("pick", "day hash"))
                .seeing("in", "day:" + type + " note:String");

    ofType.apply("Integer").passes();
    ofType.apply("Date").isRefused("'hash' would get 'day' with another Java class");
  }

  @Test
  void aSortCopiesDatesOnlyIfItSpills() {
    Function<Step, Change> into =
        target ->
            change(
                    "in > sort > keep > out",
                    "in > keep > sort > out",
                    query("in"),
                    SORT,
                    KEEP,
                    target)
                .seeing("in", "day:Date region:String")
                .assuming("sort=ties-do-not-matter");

    into.apply(file("out", "")).passes();
    into.apply(step("out", "RowsToResult"))
        .isRefused("'out' would get 'day' with another Java class");
  }

  @Test
  void aValueOfAnotherClassMustNotReachASort() {
    Step lazy = with(csv("names", "customer:String name:String"), "lazy_conversion=Y");
    Step fallback =
        with(lookup("look", "names", "customer", "name"), "lookup/value/default=nobody");

    change(
            "in > sort > look > out; names > look",
            "in > look > sort > out; names > look",
            SORT,
            lazy,
            fallback)
        .isRefused("it copies or stores 'name', which may hold a value of another type");
  }

  @Test
  void nothingPassesAStepThatStaysPut() {
    Step constant = step("tag", "Constant", "fields/field/name=tag", "fields/field/type=String");

    change(
            "in > empty > tag > out",
            "in > tag > empty > out",
            step("empty", "DetectEmptyStream"),
            constant)
        .isRefused("'out' would get other values in 'tag'");
  }

  @Test
  void appendGivesAllRowsTheFormatsOfItsFirst() {
    Function<String, Change> withMask =
        mask ->
            change(
                    "in > all > keep > out; more > all",
                    "in > keep > all > out; more > again > all",
                    with(csv("more", ORDERS), "fields/field/format=" + mask),
                    append("all", "in", "more"),
                    KEEP)
                .becoming(append("all", "keep", "again"), filter("again", "region = north"));

    withMask.apply("").passes();
    withMask.apply("000").isRefused("'all' gives all rows the formats of its first row");
  }
}
