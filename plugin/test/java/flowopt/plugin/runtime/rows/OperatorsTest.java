package flowopt.plugin.runtime.rows;

import static flowopt.plugin.runtime.rows.Flows.accelerated;
import static flowopt.plugin.runtime.rows.Ktr.term;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pentaho.di.core.Const;

/** Each operator against its stock step, on more rows than a batch holds. */
@Timeout(120)
class OperatorsTest {
  static final String FIELDS =
      "id|Integer|#;few|String;many|String;wide|String;n|Integer|#;x|Number|#.#;d|Date|yyyy-MM-dd HH:mm";

  @TempDir Path folder;
  private Flows flows;

  static Flows withTable(Path folder, int rows) throws IOException {
    Flows flows = new Flows(folder);
    flows.table(
        "in.csv",
        rows,
        new Random(1),
        "few,many,wide,n,x,d",
        "a|A|b|| b|ab|_|Z",
        "key-of-some-length-#-#|KEY-OF-SOME-LENGTH-#|k#|#-#|",
        "é#|É#|z#|\uD801\uDC00|\uD801\uDC28|",
        "#|-#|0|",
        "#.#|-#.25|0|-0.0|",
        "2024-03-31 02:30|2024-01-15 23:59|1999-12-31 00:00|2031-07-01 12:00|");
    return flows;
  }

  @BeforeEach
  void writeTable() throws IOException {
    flows = withTable(folder, 2500);
  }

  private static Ktr in(boolean lazy) {
    return new Ktr().csv("in", "in.csv", FIELDS, "lazy_conversion", lazy);
  }

  @ParameterizedTest
  @CsvSource({
    "few, 1000000, N, N",
    "few, 300, N, N",
    "-many, 2500, N, Y",
    "wide -n, 700, N, N",
    "x d, 2, N, Y",
    "-d few, 400, Y, N",
    "many, 1000000, Y, Y",
    "-x, 1250, N, N"
  })
  void sortKeepsKettlesOrderOfTies(String keys, int size, String unique, String lazy)
      throws Exception {
    flows = size > 2 ? flows : withTable(folder, 60);
    Ktr ktr =
        in(lazy.equals("Y"))
            .sort("sort", keys, "sort_size", size, "unique_rows", unique, "compress", unique);
    accelerated(flows.same(ktr.write("out", "")), "sort");
  }

  @Test
  void aSortFailsAsKettleDoesOnKeysThatAreNotOfTheirType() throws Exception {
    flows = withTable(folder, 20);
    Ktr ktr =
        in(false)
            .script("js", "var b = id % 2 == 0 ? 'yes' : true;", "b|Boolean")
            .sort("sort", "b")
            .select("pick", "id");
    Flows.Run stock = flows.run(ktr.write("out", ""), Flows.Mode.OFF);
    Flows.Run fast = flows.run(ktr, Flows.Mode.EAGER);
    assertThat(fast.errors() > 0).isEqualTo(stock.errors() > 0);
    assertThat(fast.log()).contains("ClassCastException");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void groupsAndUniqueRows(boolean lazy) throws Exception {
    Ktr ktr =
        in(lazy)
            .sort("sort", "few -n")
            .group(
                "group",
                "few n",
                "SUM:x SUM:id AVERAGE:x AVERAGE:n MIN:many MAX:x MIN:n COUNT_ALL:wide COUNT_ANY:x"
                    + " COUNT_DISTINCT:d FIRST:d LAST:wide FIRST_INCL_NULL:x LAST_INCL_NULL:many CONCAT_COMMA:many")
            .write("out", "")
            .from("sort")
            .unique("unique", "few n")
            .write("first", "");
    accelerated(flows.same(ktr), "group", "unique");
  }

  @Test
  void aFirstRowsNullIsNoGroupOfItsOwn() throws Exception {
    Files.writeString(folder.resolve("in.csv"), "id,d,n\n1,,\n1,2024-01-15,\n");
    Ktr ktr =
        new Ktr()
            .csv("in", "in.csv", "id|Integer|#;d|Date|yyyy-MM-dd;n|Integer|#")
            .group("group", "id", "MAX:d SUM:n")
            .write("out", "");
    System.setProperty(Const.KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO, "Y");
    try {
      accelerated(flows.same(ktr), "group");
      assertThat(flows.run(ktr, Flows.Mode.ON).facts().get("out.txt")).endsWith("0\n");
    } finally {
      System.clearProperty(Const.KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "INNER, n, true",
    "LEFT OUTER, few, true",
    "RIGHT OUTER, many, true",
    "FULL OUTER, n, false"
  })
  void mergeJoin(String type, String key, boolean sorted) throws Exception {
    flows.table("other.csv", 40, new Random(2), "few,many,n", "a|B||c", "k#|", "#|0|");
    Ktr ktr =
        new Ktr()
            .rowSets(100)
            .csv("other", "other.csv", "id|Integer|#;few|String;many|String;n|Integer|#")
            .sort("right", key)
            .csv("in", "in.csv", FIELDS)
            .sort("left", sorted ? key : "few")
            .join("join", type, key, "right", key)
            .write("out", "");
    accelerated(flows.same(ktr), "join");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void filtersLookupsAndCalculations(boolean lazy) throws Exception {
    flows.table("other.csv", 200, new Random(2), "key,label,since", "#", "x#|", "2020-01-01|");
    Ktr ktr =
        new Ktr()
            .csv(
                "other",
                "other.csv",
                "nr|Integer|#;key|Integer|#;label|String;since|Date|yyyy-MM-dd")
            .csv("in", "in.csv", FIELDS, "lazy_conversion", lazy)
            .route(
                "filter",
                "lookup",
                "rest",
                term("-", "n", "<", "Integer", 100),
                term("AND NOT", "few", "=", "String", "a"),
                term("OR", "x", ">=", "Number", "250.5"),
                term("XOR", "many", "IS NULL", "String", "x"))
            .lookup("lookup", "n", "other", "key", "label since")
            .tidy("tidy", "few")
            .replace("replace", "many", "\\d+", "N")
            .select(
                "select",
                "id few many n x d label since",
                "n|Integer|0",
                "x|Number|0.000",
                "d|Date|yyyy-MM-dd HH:mm")
            .calculate(
                "calculate",
                "c|Integer|CONSTANT|7|",
                "p|Number|MULTIPLY|x|n",
                "q|Integer|DIVIDE|n|c",
                "s|String|ADD|n|x",
                "day|Date|REMOVE_TIME_FROM_DATE|d|",
                "h|Integer|HOUR_OF_DAY|d|",
                "r|Number|ROUND_2|x|c")
            .calculate("asked", "u|String|UPPER_CASE|label|")
            .write("out", "")
            .from("filter")
            .write("rest", "");
    accelerated(
        flows.same(ktr),
        "filter",
        "lookup",
        "tidy",
        "replace",
        "select",
        "calculate",
        "asked",
        "out",
        "rest");
  }

  @Test
  void aFilterWithOneTargetForBothResultsKeepsTheOrder() throws Exception {
    Ktr ktr = in(false).route("filter", "out", "out", term("-", "n", "<", "Integer", 100));
    accelerated(flows.same(ktr.write("out", "")), "filter");
  }

  @Test
  void aTermThatRemembersEarlierRowsStaysStock() throws Exception {
    String term =
        "<condition><leftvalue>few</leftvalue><function>ENDS WITH</function>"
            + "<rightvalue>id</rightvalue></condition>";
    assertThat(flows.same(in(false).filter("filter", term).write("out", "")))
        .contains("Ran as stock, since its ENDS WITH on two fields depends on earlier rows");
  }

  @Test
  void rejectedRowsTakeTheErrorHopWithKettlesMessage() throws Exception {
    flows.table("in.csv", 2500, new Random(3), "t", "#|".repeat(60) + "oops");
    Ktr ktr =
        new Ktr()
            .csv("in", "in.csv", "id|Integer|#;t|String")
            .select("select", "", "t|Integer|#")
            .rejectsTo("bad")
            .write("out", "");
    accelerated(flows.same(ktr), "select");
  }

  @Test
  void aValueOnWhichKettleFailsStillFails() throws Exception {
    Flows.Run run =
        flows.run(
            in(false).calculate("calculate", "q|Integer|DIVIDE|id|n").write("out", ""),
            Flows.Mode.EAGER);
    assertThat(run.errors()).isPositive();
    assertThat(run.log()).contains("/ by zero");
  }

  @Test
  void aScriptIsAskedOnlyIfItDependsOnTheRowAlone() throws Exception {
    Ktr ktr =
        in(false)
            .script("pure", "var size = few == null ? 0 : few.length;", "size|Integer")
            .script("counts", "var seen; seen = (seen || 0) + size;", "seen|Integer")
            .script(
                "changes", "if (d != null) d.setTime(d.getTime() + 60000); var z = 1;", "z|Integer")
            .write("out", "");
    String log = flows.same(ktr);
    accelerated(log, "pure");
    assertThat(log)
        .contains(
            "counts.0 - flowopt: Ran as stock, since its script",
            "changes.0 - flowopt: Ran as stock, since its script");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 100})
  void aSplitAndRejoinThatFitsItsRowSetsDoesNotHang(int size) throws Exception {
    flows = withTable(folder, 400);
    Ktr ktr =
        in(false)
            .rowSets(size)
            .select("right", "id n")
            .from("in")
            .filter("left", term("-", "id", ">", "Integer", -1))
            .join("join", "INNER", "id", "right", "id")
            .write("out", "");
    accelerated(flows.same(ktr), "join");
  }
}
