package flowopt.analysis.equivalence;

import static flowopt.analysis.equivalence.Change.change;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dbLookup;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.split;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.tags;
import static flowopt.testing.Steps.with;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Steps whose result for a row depends on more than that row: other rows, lines or copies. */
class HiddenStateTest {
  private static final Step DATED = csv("in", "k:Integer x:Integer d:Date");
  private static final Step KEEP = filter("keep", "k = 5");
  private static final Step SORT = sort("sort", "k");

  @Test
  void aGroupByThatKeepsItsRowsAggregatesNoneToo() {
    String reason = "it may fail if it gets no rows";
    Step rank = with(keeping("m:x:PERCENTILE_NEAREST_RANK"), "fields/field/valuefield=50");

    filterAheadOf(DATED, keeping("m:x:MAX")).passes();
    filterAheadOf(DATED, group("group", "k", "m:d:MAX")).passes();
    filterAheadOf(DATED, keeping("m:d:MAX")).isRefused(reason);
    filterAheadOf(DATED, rank).isRefused(reason);
  }

  private static Step keeping(String aggregate) {
    return with(group("group", "k", aggregate), "all_rows=Y");
  }

  @Test
  void aStepWithoutRowsGetsAQuerysCachedFields() {
    Step sum = group("group", "k", "m:x:SUM");
    Step stale = with(query("in"), "row-meta/value-meta/name=k");

    filterAheadOf(stale, sum).seeing("in", "k:Integer x:Integer").passes();
    filterAheadOf(with(stale, "cached_row_meta_active=Y"), sum)
        .seeing("in", "k:Integer x:Integer")
        .isRefused("not all of its input's fields are declared");
  }

  private static Change filterAheadOf(Step source, Step group) {
    return change(
        "in > sort > group > keep > out",
        "in > sort > keep > group > out",
        source,
        SORT,
        group,
        KEEP);
  }

  @Test
  void anyGroupCanEndTheLazinessOfASum() {
    summingInMemory("N").passes();
    summingInMemory("Y").isRefused("its sum of a lazy field is lazy until any group has a value");
  }

  private static Change summingInMemory(String lazy) {
    return change(
            "in > group > keep > out",
            "in > keep > group > out",
            with(csv("in", "k:String x:Integer"), "lazy_conversion=" + lazy),
            with(group("group", "k", "m:x:SUM"), "type=MemoryGroupBy"),
            filter("keep", "k = a"))
        .assuming("out=order-does-not-matter", "group=order-does-not-matter");
  }

  @Test
  void aSortResetsTheCollatorOfTheStepsBeforeIt() {
    withoutTheSortBetween("N").passes();
    withoutTheSortBetween("Y").isRefused("'sort' could reset a collator");
  }

  private static Change withoutTheSortBetween(String collated) {
    return change(
        "in > first > count > between > sort > sum > out",
        "in > first > count > sort > sum > out",
        csv("in", "k:String x:Integer"),
        with(
            sort("first", "k"),
            "fields/field/collator_enabled=" + collated,
            "fields/field/collator_strength=2"),
        group("count", "k", "n:x:COUNT_ALL"),
        sort("between", "n"),
        SORT,
        group("sum", "k", "m:n:SUM"));
  }

  @Test
  void aDayMayHaveNoMidnight() {
    aheadOfTheFilter("DAY_OF_MONTH").passes();
    aheadOfTheFilter("REMOVE_TIME_FROM_DATE").isRefused("could fail on rows that 'keep' drops");
  }

  private static Change aheadOfTheFilter(String function) {
    return change(
        "in > keep > day > out",
        "in > day > keep > out",
        DATED,
        KEEP,
        calc("day", "n", function, "d", ""));
  }

  @Test
  void aConstantIsParsedWithTheFormatsOfThoseAbove() {
    withoutFirstConstant("Number", "decimal=,", "decimal=").isRefused("other values in 'v'");
    withoutFirstConstant("Number", "decimal=,", "decimal=,").passes();
    withoutFirstConstant("Date", "format=yy", "format=").isRefused("other values in 'v'");
    withoutFirstConstant("Date", "format=", "format=yy").passes();
  }

  private static Change withoutFirstConstant(String type, String first, String second) {
    Element unused = tags("field", "name=u", "type=" + type, "nullif=1,5", first);
    Element used = tags("field", "name=v", "type=" + type, "nullif=2,5", second);
    return change(
            "in > add > out",
            "in > add > out",
            Step.create("add", "Constant", Element.of("fields", unused, used)),
            file("out", "v"))
        .becoming(Step.create("add", "Constant", Element.of("fields", used)));
  }

  @Test
  void copiesShareTheirSettings() {
    Step listed = with(filter("work", "region = north"), "compare/condition/function=IN LIST");
    Step concat =
        step("work", "ConcatFields", "fields/field/name=id", "ConcatFields/targetFieldName=y");

    inCopies(filter("work", "region = north")).passes();
    inCopies(formula("Integer")).passes();
    for (Step step : List.of(listed, formula("BigNumber"), concat)) {
      inCopies(step).isRefused("the copies of 'work' would overwrite each other's state");
    }
  }

  private static Step formula(String type) {
    return step(
        "work",
        "Formula",
        "formula/field_name=y",
        "formula/formula_string=[amount]",
        "formula/value_type=" + type);
  }

  private static Change inCopies(Step step) {
    return change("in > work > out", "in > work > out", step)
        .becoming(step.inCopies(2))
        .assuming("out=order-does-not-matter");
  }

  @Test
  void theFirstAnswerOfSqliteTypesAllOthers() {
    Step find = dbLookup("find", "prices", "id", "price");

    filterAheadOfLookup(find, "POSTGRESQL").passes();
    filterAheadOfLookup(with(find, "cache=Y", "cache_load_all=Y"), "SQLITE").passes();
    filterAheadOfLookup(find, "SQLITE").isRefused("the first answer of SQLite decides the types");
  }

  @Test
  void aConnectionThatNamesNoDatabaseMayBeToSqlite() {
    Step find = dbLookup("find", "prices", "id", "price");
    String reason = "its connection may be to SQLite";

    filterAheadOfLookup(find, "GENERIC").bothWith(at("jdbc:h2:${FILE}")).passes();
    filterAheadOfLookup(find, "GENERIC").bothWith(at("${URL}")).isRefused(reason);
    filterAheadOfLookup(find, "GENERIC").isRefused(reason);
    filterAheadOfLookup(with(find, "connection=shared"), "H2").isRefused(reason);
  }

  private static UnaryOperator<Flow> at(String url) {
    Element connection =
        tags(
            "connection",
            "name=db",
            "type=GENERIC",
            "attributes/attribute/code=CUSTOM_URL",
            "attributes/attribute/attribute=" + url);
    return flow -> flow.withXml(flow.xml().add(connection));
  }

  private static Change filterAheadOfLookup(Step lookup, String database) {
    return change(
            "in > find > keep > out", "in > keep > find > out", lookup, filter("keep", "id = 5"))
        .bothWith(
            flow ->
                flow.withXml(flow.xml().add(tags("connection", "name=db", "type=" + database))));
  }

  @Test
  void aCacheConfusesKeysThatIgnoreCase() {
    cachedBehindSort("Y").passes();
    cachedBehindSort("N").isRefused("its cache can take keys for equal that differ in case");
  }

  private static Change cachedBehindSort(String caseSensitive) {
    return change(
        "in > sort > find > keep > out",
        "in > sort > keep > find > out",
        with(sort("sort", "customer"), "fields/field/case_sensitive=" + caseSensitive),
        with(dbLookup("find", "names", "customer", "name"), "cache=Y"),
        filter("keep", "id = 5"));
  }

  @Test
  void aCacheConfusesDatesOfOneMillisecond() {
    cachedBehind(DATED).passes();
    cachedBehind(query("in")).seeing("in", "k:Integer d:Integer").passes();
    for (String type : List.of("Date", "Timestamp")) {
      cachedBehind(query("in"))
          .seeing("in", "k:Integer d:" + type)
          .isRefused("its cache can take dates of one millisecond for equal");
    }
  }

  private static Change cachedBehind(Step source) {
    return change(
        "in > find > keep > out",
        "in > keep > find > out",
        source,
        with(dbLookup("find", "rates", "d", "rate"), "cache=Y"),
        KEEP);
  }

  @Test
  void aParserRemembersTheLastZoneThatItReadByName() {
    String reason = "it may parse a time zone's name";
    Step text = csv("in", "d:String k:Integer");
    Step parse = step("parse", "SelectValues", "fields/meta/name=d", "fields/meta/type=Date");

    for (String mask : List.of("HH:mm'Z'", "HH:mmXXX")) {
      filterAheadOfParsing(text, with(parse, "fields/meta/conversion_mask=" + mask)).passes();
    }
    for (String mask : List.of("HH:mm z", "HH:mmZ")) {
      filterAheadOfParsing(text, with(parse, "fields/meta/conversion_mask=" + mask))
          .isRefused(reason);
      filterAheadOfParsing(with(text, "fields/field/format=" + mask), parse).isRefused(reason);
    }
  }

  @Test
  void soDoesTheParserOfALazyDate() {
    Step zoned = with(csv("in", "d:Date k:Integer"), "fields/field/format=HH:mm z");
    Step day = calc("parse", "n", "DAY_OF_MONTH", "d", "");

    filterAheadOfParsing(zoned, day).passes();
    filterAheadOfParsing(with(zoned, "lazy_conversion=Y"), day)
        .isRefused("it may parse a time zone's name");
  }

  private static Change filterAheadOfParsing(Step source, Step parse) {
    return change("in > parse > keep > out", "in > keep > parse > out", source, parse, KEEP);
  }

  @Test
  void aLookupListsOnlyThePlainColumnsOfItsTable() {
    summingLookedUp("unit price").passes();
    for (String column : List.of("ROWID", "\"Price\"")) {
      summingLookedUp(column).isRefused("not all of its input's fields are declared");
    }
  }

  @Test
  void anyColumnMayBeInvisibleOutsidePostgresql() {
    summingLookedUp("price")
        .bothWith(at("jdbc:h2:prices"))
        .needs("group=never-fails", "not all of its input's fields are declared");
  }

  private static Change summingLookedUp(String column) {
    return change(
        "in > find > sort > group > keep > out",
        "in > find > sort > keep > group > out",
        DATED,
        with(dbLookup("find", "prices", "k", "v"), "lookup/value/name=" + column),
        SORT,
        group("group", "k", "m:v:SUM"),
        KEEP);
  }

  @Test
  void halfACharacterComesOfEntitiesAndPatternsToo() {
    Step spell =
        with(calc("make", "t", "UNESCAPE_HTML", "customer", ""), "calculation/value_type=String");
    Step edit =
        step(
            "make",
            "StringOperations",
            "fields/field/in_stream_name=customer",
            "fields/field/out_stream_name=t");
    Step replace = with(edit, "type=ReplaceString", "fields/field/replace_string=x*");
    Step split = split("make", "customer", "t");

    for (Step whole :
        List.of(with(spell, "calculation/calc_type=ESCAPE_HTML"), edit, replace, split)) {
      testedAheadOfSort(whole).passes();
    }
    for (Step cutting :
        List.of(
            spell,
            with(edit, "fields/field/mask_xml=unescapexml"),
            with(replace, "fields/field/use_regex=yes"),
            with(split, "delimiter_is_regex=Y"))) {
      testedAheadOfSort(cutting).isRefused("cut characters");
    }
  }

  private static Change testedAheadOfSort(Step make) {
    return change(
        "in > make > sort > keep > out",
        "in > make > keep > sort > out",
        make,
        sort("sort", "id"),
        filter("keep", "t CONTAINS ?"),
        file("out", "id"));
  }

  @Test
  void aGroupThatIsRepeatedManyTimesOverflowsTheStack() {
    matchedSooner("(a|b){1,20}").passes();
    for (String regex : List.of("(a|b){1,32000}", "(?x)(a|b)\t*")) {
      matchedSooner(regex).isRefused("'match' could fail on rows that 'keep' drops");
    }
  }

  private static Change matchedSooner(String regex) {
    return change(
        "in > keep > match > out",
        "in > match > keep > out",
        filter("keep", "id = 5"),
        filter("match", "customer REGEXP " + regex));
  }
}
