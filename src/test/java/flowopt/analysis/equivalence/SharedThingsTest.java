package flowopt.analysis.equivalence;

import static flowopt.advice.Advised.on;
import static flowopt.advice.Advised.withInfo;
import static flowopt.analysis.equivalence.Change.change;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dbLookup;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;

import flowopt.ktr.Step;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What steps share beside their rows: connections, arrays, counters, parsers and collators. */
class SharedThingsTest {
  private static final Step FIND = dbLookup("find", "customers", "customer", "name");
  private static final Step JAVA = step("in", "UserDefinedJavaClass");
  private static final Step RESULT = step("in", "RowsFromResult");
  private static final String ANOTHER_CONNECTION =
      "without rows, 'count' makes 'in' open another connection";

  @Test
  void aLookupWhoseConnectionWritesAsItOpensIsNotRemoved() {
    withoutLookup("SET search_path TO sales").passes();
    withoutLookup("INSERT INTO visits VALUES (1)").isRefused("runs SQL that may write");
  }

  private static Change withoutLookup(String sql) {
    return change("in > find > out", "in > out", FIND, file("out", "id"))
        .bothWith(flow -> on(flow, "POSTGRESQL", "SQL_CONNECT=" + sql));
  }

  @Test
  void aLookupWaitsForTheQueryWhoseConnectionItShares() {
    lookupAheadOfSort("N").passes();
    lookupAheadOfSort("Y").isRefused("could need the flow's one connection");
  }

  private static Change lookupAheadOfSort(String shared) {
    return change(
            "in > sort > find > out",
            "in > find > out",
            query("in"),
            sort("sort", "id"),
            FIND,
            file("out", "id"))
        .seeing("in", "id:Integer customer:Integer")
        .assuming("out=order-does-not-matter")
        .bothWith(flow -> withInfo(flow, "unique_connections=" + shared));
  }

  @Test
  void aSourceThatRepeatsValuesReadsItsLastRowAgain() {
    editedSooner("N").passes();
    editedSooner("Y").isRefused("'trim' changes rows in place");
  }

  private static Change editedSooner(String repeats) {
    return change(
        "in > pick > trim > out",
        "in > trim > pick > out",
        with(text(), "fields/field/repeat=" + repeats),
        select("pick", "k"),
        step(
            "trim",
            "StringOperations",
            "fields/field/in_stream_name=k",
            "fields/field/lower_upper=upper"),
        file("out", "k"));
  }

  private static Step text() {
    return step("in", "TextFileInput", "fields/field/name=k", "fields/field/type=String");
  }

  @Test
  void aSourceThatNumbersItsRowsCountsEachHopThatGetsACopy() {
    withOneHopLess("N").passes();
    withOneHopLess("Y").isRefused("may number its rows by how many hops get a copy");
  }

  private static Change withOneHopLess(String numbers) {
    return change(
        "in > out; in > other",
        "in > fork > out; fork > other",
        with(copying(text()), "rownum=" + numbers, "rownum_field=line"),
        copying(dummy("fork")),
        file("other", ""));
  }

  @Test
  void aFiltersTargetsShareItsParser() {
    parsedBehindRouter("Integer").passes();
    parsedBehindRouter("BigNumber").isRefused("two steps may parse one field as two kinds");
  }

  private static Change parsedBehindRouter(String type) {
    return change(
            "in > route > whole > out; route > pass > exact > other",
            "in > route > whole > out; route > exact > other",
            csv("in", "k:Integer a:" + type + " t:String"),
            filter("route", "k = 5", "whole", "pass"),
            step("whole", "NumberRange", "inputField=t", "outputField=band"),
            dummy("pass"),
            with(calc("exact", "n", "ADD", "a", "t"), "calculation/value_type=" + type),
            file("other", ""))
        .becoming(filter("route", "k = 5", "whole", "exact"));
  }

  @Test
  void sortsOnTwoBranchesShareACollator() {
    withoutTheSortAhead("N").passes();
    withoutTheSortAhead("Y").isRefused("two sorts of text may share a collator");
  }

  private static Change withoutTheSortAhead(String collated) {
    return change(
            "in > one > out; in > wait > two > other",
            "in > one > out; in > two > other",
            copying(csv("in", "k:String x:Integer")),
            with(sort("one", "k"), "fields/field/collator_enabled=" + collated),
            sort("wait", "x"),
            sort("two", "k"),
            file("other", "k"))
        .assuming("other=order-does-not-matter");
  }

  @Test
  void aTableGetsTheNanosecondsOfADateThatWasNotCopied() {
    withoutSelect("Integer").passes();
    withoutSelect("Date").isRefused("nanoseconds that a copy or a spill may have cut off");
  }

  private static Change withoutSelect(String type) {
    return change(
            "in > pick > out",
            "in > out",
            query("in"),
            select("pick", "day"),
            step("out", "TableOutput", "connection=db", "table=days"))
        .seeing("in", "day:" + type);
  }

  @Test
  void theOrderDecidesWhichRowATableRefuses() {
    Step table = step("out", "TableOutput", "connection=db", "table=orders");
    Change crossing =
        change(
            "in > sort > keep > out > rejects",
            "in > keep > sort > out > rejects",
            sort("sort", "id"),
            filter("keep", "amount = 5"),
            table,
            dummy("rejects"));

    crossing.passes();
    crossing
        .bothWith(
            flow ->
                flow.withXml(
                    flow.xml()
                        .with("step_error_handling/error/source_step", "out")
                        .with("step_error_handling/error/target_step", "rejects")
                        .with("step_error_handling/error/is_enabled", "Y")))
        .isRefused("ties");
  }

  @Test
  void aStepWithoutRowsOpensTheConnectionsBeforeItAgain() {
    emptiedGroup("SET search_path TO sales").passes();
    emptiedGroup("INSERT INTO visits VALUES (1)").isRefused(ANOTHER_CONNECTION);
  }

  private static Change emptiedGroup(String sql) {
    return filterAheadOfGroup("").bothWith(flow -> on(flow, "POSTGRESQL", "SQL_CONNECT=" + sql));
  }

  @Test
  void thatConnectionIsOutsideTheFlowsTransaction() {
    String making = "; make";
    filterAheadOfGroup(making).passes();
    filterAheadOfGroup("").bothWith(flow -> withInfo(flow, "unique_connections=Y")).passes();
    filterAheadOfGroup(making)
        .bothWith(flow -> withInfo(flow, "unique_connections=Y"))
        .isRefused(ANOTHER_CONNECTION);
  }

  private static Change filterAheadOfGroup(String more) {
    return change(
            "in > sort > count > keep > out" + more,
            "in > sort > keep > count > out" + more,
            query("in"),
            sort("sort", "k"),
            group("count", "k", "n:k:COUNT_ALL"),
            filter("keep", "k = 5"),
            step("make", "ExecSQL", "connection=db", "sql=CREATE TEMPORARY TABLE t (k INT)"))
        .seeing("in", "k:Integer");
  }

  @Test
  void theOrderDecidesWhichDateOfOneMillisecondIsTheLatest() {
    latestBehindCopies("Integer").passes();
    latestBehindCopies("Date").isRefused("nanoseconds");
  }

  private static Change latestBehindCopies(String type) {
    String flow = "in > work > sort > latest > out";
    return change(
            flow,
            flow,
            query("in"),
            dummy("work"),
            sort("sort", "k"),
            group("latest", "k", "last:at:MAX"),
            step("out", "TableOutput", "connection=db", "table=days"))
        .becoming(dummy("work").inCopies(2))
        .seeing("in", "k:Integer at:" + type);
  }

  @Test
  void anyStepThatChangesFieldsMayCopyAHeldRow() {
    editedAheadOfCopy(csv("in", "k:String k2:String")).passes();
    for (Step holder : List.of(JAVA, RESULT)) {
      editedAheadOfCopy(holder).isRefused("'edit' changes rows in place");
    }
  }

  private static Change editedAheadOfCopy(Step source) {
    return change(
        "in > copy > edit > out",
        "in > edit > copy > out",
        source,
        step(
            "copy",
            "StringOperations",
            "fields/field/in_stream_name=k2",
            "fields/field/out_stream_name=r"),
        step(
            "edit",
            "ReplaceString",
            "fields/field/in_stream_name=k",
            "fields/field/replace_string=a"),
        file("out", "k r"));
  }

  @Test
  void branchesThatMayShareTheirRowsAddFieldsInTheSameOrder() {
    String reason = "works on rows that another step still holds";
    addedAheadOfCopy(JAVA, "").passes();
    addedAheadOfCopy(JAVA, "; in > other").isRefused(reason);
    addedAheadOfCopy(RESULT, "").passes();
    addedAheadOfCopy(RESULT, "; again > other").isRefused(reason);
  }

  private static Change addedAheadOfCopy(Step source, String branch) {
    return change(
        "in > copy > look > out; names > look" + branch,
        "in > look > copy > out; names > look" + branch,
        source,
        step(
            "copy",
            "StringOperations",
            "fields/field/in_stream_name=k",
            "fields/field/out_stream_name=big"),
        RESULT.copyNamed("again"),
        file("out", "name big"),
        file("other", ""));
  }
}
