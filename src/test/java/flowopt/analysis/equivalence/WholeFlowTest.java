package flowopt.analysis.equivalence;

import static flowopt.analysis.equivalence.Change.change;
import static flowopt.testing.Steps.ORDERS;
import static flowopt.testing.Steps.append;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dbLookup;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.tags;
import static flowopt.testing.Steps.with;

import flowopt.ktr.Step;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What lies beyond the rows: memory, timing, hangs, watchers and the steps that Kettle starts. */
class WholeFlowTest {
  private static final Step KEEP = filter("keep", "region = north");
  private static final Step SORT = sort("sort", "id");
  private static final Step LOOK = lookup("look", "names", "customer", "name");
  private static final Step PACKED = with(LOOK, "preserve_memory=Y");
  private static final Step SCORE = script("score", "var score = amount * 2;", "score");
  private static final Step IDS = file("out", "id");

  @Test
  void aSortHoldsNoNewObjectsForEachRow() {
    String before = "in > sort > look > out; names > look";
    String after = "in > look > sort > out; names > look";

    change(before, after, SORT, LOOK).passes();
    change(before, after, with(SORT, "sort_size=", "free_memory=25"), PACKED)
        .assuming("sort=ties-do-not-matter")
        .passes();
    change(before, after, SORT, PACKED)
        .needs("sort=fits-in-memory", "'sort' would also hold 'name' in memory");
  }

  @Test
  void aLookupKeepsItsRowsPacked() {
    change("in > look > out; names > look", "in > look > out; names > look", PACKED)
        .becoming(LOOK)
        .needs(
            "look=fits-in-memory",
            "'look' would keep its lookup rows, which may not fit in memory");
  }

  @Test
  void aSortGetsNoMoreRows() {
    change("in > keep > sort > out", "in > sort > keep > out", SORT, KEEP)
        .isRefused("'sort' would get more rows");
  }

  @Test
  void aLookupKeepsItsQuery() {
    Step find = dbLookup("find", "prices", "id", "price");
    Step wider =
        new Step(
            find.xml()
                .update("lookup", lookup -> lookup.add(tags("value", "name=since", "type=Date"))));

    change("in > find > out", "in > find > out", wider, file("out", "price"))
        .becoming(find)
        .isRefused("'out' would get other values in 'price'");
  }

  @Test
  void noLookupCrossesASortInAFlowThatWritesAnyTable() {
    Function<Step, Change> behind =
        first ->
            change(
                    "in > first > sort > find > out",
                    "in > first > find > sort > out",
                    first,
                    SORT,
                    dbLookup("find", "totals", "id", "total"))
                .seeing("find", "total:Integer")
                .assuming("sort=fits-in-memory");

    behind.apply(dummy("first")).passes();
    behind
        .apply(step("first", "TableOutput", "table=sales"))
        .needs("find=table-is-stable", "while the flow writes to a database");
  }

  @Test
  void aSortLetsAFileBeReadBeforeItIsWrittenAgain() {
    Function<String, Change> opening =
        late ->
            change(
                    "in > sort > out",
                    "in > out",
                    SORT,
                    with(IDS, "file/do_not_open_new_file_init=" + late))
                .assuming("out=order-does-not-matter");

    opening.apply("N").passes();
    opening.apply("Y").isRefused("'in' would no longer finish before 'out' gets rows");
  }

  @Test
  void aStepThatLosesItsDisabledHopWouldRun() {
    Step old = csv("old", ORDERS);

    change("in > score > out; old > score", "in > out; old", SCORE, IDS, old)
        .startingFrom(
            flow ->
                flow.withXml(
                    flow.xml()
                        .replace(
                            flow.xml().all("order/hop").get(2),
                            flow.xml().all("order/hop").get(2).with("enabled", "N"))))
        .isRefused("'old' would lose its disabled hops, and Kettle would then run it");
  }

  @Test
  void aWatchedStepKeepsItsHops() {
    Step[] steps = {
      copying(csv("names", "customer:String name:String")),
      IDS,
      file("list", ""),
      file("audit", ""),
      step("metrics", "StepsMetrics", "steps/step/name=names", "steplineswrittentfield=written")
    };

    change("in > look > out; names > list; names > look", "in > out; names > list", steps).passes();
    change(
            "in > look > out; names > list; names > look; metrics > audit",
            "in > out; names > list; metrics > audit",
            steps)
        .isRefused(
            "'names' would write its rows to other hops or copies, and 'metrics' refers to it by name");
  }

  @Test
  void aStepThatALogTableNamesKeepsItsRows() {
    change("in > score > keep > out", "in > keep > score > out", SCORE, KEEP)
        .startingFrom(
            flow ->
                flow.withXml(flow.xml().with("info/log/trans-log-table/field/subject", "score")))
        .isRefused("a log table refers to it by name");
  }

  @Test
  void noRowsWithDifferentColumnsNewlyMeet() {
    change(
            "in > score > a > b > out; a > bin; b > bin",
            "in > a > score > b > out; a > bin; b > bin",
            SCORE,
            dummy("bin"),
            filter("a", "id > 1", "b", "bin"),
            filter("b", "score > 1", "out", "bin"))
        .becoming(filter("a", "id > 1", "score", "bin"))
        .isRefused("rows with different columns would meet in 'bin', which fails in safe mode");
  }

  @Test
  void aSortThatAbsorbsRowsStays() {
    Step[] steps = {
      copying(csv("in", ORDERS)),
      SORT,
      dummy("all"),
      IDS,
      with(lookup("self", "all", "id", "region"), "lookup/value/rename=area")
    };

    change("in > sort > self > out; in > all > self", "in > self > out; in > all > self", steps)
        .assuming("out=order-does-not-matter")
        .isRefused("could then hang");
  }

  @Test
  void noSecondThreadMatchesTheTextOfADate() {
    Step like = filter("keep", "day LIKE 2024%");

    change("in > keep > out", "in > keep > out", query("in"), like)
        .becoming(with(like, "copies=2"))
        .assuming("out=order-does-not-matter")
        .isRefused("goes wrong in two threads at once");
  }

  @Test
  void aStepTakesNoRoomFromARingIntoOneBranch() {
    sunkBehindRouter("other > both").passes();
    sunkBehindRouter("in > other > both").isRefused("could then hang");
  }

  private static Change sunkBehindRouter(String head) {
    String rest = "; route > ids > both > out; " + head;
    return change(
            "in > score > route > rare" + rest,
            "in > route > score > rare" + rest,
            copying(csv("in", ORDERS)),
            head.startsWith("in") ? select("other", "id") : csv("other", "id:Integer"),
            SCORE,
            filter("route", "id = 7", "rare", "ids"),
            select("ids", "id"),
            append("both", "other", "ids"),
            file("rare", "score"))
        .becoming(filter("route", "id = 7", "score", "ids"));
  }

  @Test
  void aStepWithErrorHandlingMayHaveFailedOnAnyRow() {
    dividedSooner("N").passes();
    dividedSooner("Y").isRefused("'divide' could fail on rows that 'keep' drops");
  }

  private static Change dividedSooner(String handlesErrors) {
    String branch = "; in > try > good; try > bad";
    return change(
            "in > keep > divide > out" + branch,
            "in > divide > keep > out" + branch,
            copying(csv("in", ORDERS)),
            filter("keep", "amount > 0"),
            calc("divide", "share", "DIVIDE", "id", "amount"),
            calc("try", "share", "DIVIDE", "id", "amount"),
            file("good", "id"),
            file("bad", "id"))
        .bothWith(
            flow ->
                flow.withXml(
                    flow.xml()
                        .with("step_error_handling/error/source_step", "try")
                        .with("step_error_handling/error/target_step", "bad")
                        .with("step_error_handling/error/is_enabled", handlesErrors)));
  }
}
