package flowopt.rewrite.move;

import static flowopt.testing.Expect.becomes;
import static flowopt.testing.Expect.stays;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.condition;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.split;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.analysis.Knowledge;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.rewrite.Move;
import flowopt.steps.Described;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReorderChainTest {
  private static final Step KEEP = filter("keep", "region = north");
  private static final Step BOSSES = csv("bosses", "region:String boss:String");
  private static final Step FIND = lookup("find", "bosses", "region", "boss");
  private static final Step SCORE = script("score", "var score = amount * 2;", "score");

  private static String columnsAt(Flow flow, String step) {
    return Analysis.of(flow).input(flow.step(step)).schema().toString();
  }

  @Test
  void movesAFilterAheadOfALookup() {
    becomes(
        flow("in > look > keep > out; names > look", KEEP), "in > keep > look > out; names > look");
  }

  @Test
  void takesTheDeadEndAlongAndRenamesTheTarget() {
    Flow result =
        becomes(
            flow(
                "in > look > keep > out; names > look; keep > bin",
                filter("keep", "region = north", "out", "bin"),
                dummy("bin")),
            "in > keep > look > out; names > look; keep > bin");

    assertThat(result.step("keep").xml().text("send_true_to")).isEqualTo("look");
    assertThat(result.step("keep").xml().text("send_false_to")).isEqualTo("bin");
  }

  @Test
  void followsTheFalseTargetWhenTrueRowsAreThrownAway() {
    Flow result =
        becomes(
            flow(
                "in > look > keep > out; names > look; keep > bin",
                filter("keep", "region <> north", "bin", "out"),
                dummy("bin")),
            "in > keep > look > out; names > look; keep > bin");

    assertThat(result.step("keep").xml().text("send_false_to")).isEqualTo("look");
  }

  @Test
  void movesTheTermsOfAnAndFilterSeparately() {
    Flow result =
        becomes(
            flow(
                "in > look > keep > out; names > look",
                filter("keep", "name = Ada AND region = north")),
            "in > Filter region > look > keep > out; names > look");

    assertThat(condition(result.step("Filter region"))).isEqualTo("region = north");
    assertThat(condition(result.step("keep"))).isEqualTo("name = Ada");
  }

  @Test
  void splitsAnOrWhoseFalseRowsGoOn() {
    Step keep = filter("keep", "name = Ada OR region <> north", "bin", "out");
    Flow result =
        becomes(
            flow("in > look > keep > out; names > look; keep > bin", keep, dummy("bin")),
            "in > Filter region > look > keep > out; names > look; keep > bin");

    assertThat(condition(result.step("Filter region"))).isEqualTo("NOT(region <> north)");
    assertThat(condition(result.step("keep"))).isEqualTo("name = Ada");
  }

  @Test
  void keepsAnOrTogether() {
    stays(
        flow(
            "in > look > keep > out; names > look", filter("keep", "region = north OR name = Ada")),
        "uses 'name'");
  }

  @Test
  void readsAFieldByItsEarlierName() {
    Flow result =
        becomes(
            flow(
                "in > look > pick > keep > out; names > look",
                select("pick", "id region:area name"),
                filter("keep", "area = north")),
            "in > keep > look > pick > out; names > look");

    assertThat(condition(result.step("keep"))).isEqualTo("region = north");
  }

  @Test
  void restoresTheColumnOrderWhereItIsSeen() {
    Flow flow =
        flow(
            "in > score > find > keep > out; bosses > find",
            SCORE,
            BOSSES,
            FIND,
            filter("keep", "boss = Ada"));

    Flow result =
        becomes(flow, "in > find > keep > score > Restore column order > out; bosses > find");

    assertThat(columnsAt(result, "out")).isEqualTo("id, customer, region, amount, score, boss");
  }

  @Test
  void addsNoStepWhereFieldsAreReadByName() {
    becomes(
        flow(
            "in > score > find > keep > out; bosses > find",
            SCORE,
            BOSSES,
            FIND,
            filter("keep", "boss = Ada"),
            file("out", "score boss")),
        "in > find > keep > score > out; bosses > find");
  }

  @Test
  void swapsColumnsOfAnUnknownSchemaOnlyForReadersByName() {
    String paths = "in > score > find > keep > out; bosses > find";
    Step keep = filter("keep", "boss = Ada");

    stays(flow(paths, query("in"), SCORE, BOSSES, FIND, keep), "cannot be restored");
    becomes(
        flow(paths, query("in"), SCORE, BOSSES, FIND, keep, file("out", "score boss")),
        "in > find > keep > score > out; bosses > find");
  }

  @Test
  void carriesALookedUpFieldThroughAGroupBy() {
    Flow flow =
        flow(
            "in > sort > group > find > keep > out; bosses > find",
            sort("sort", "region"),
            group("group", "region", "total:amount:SUM"),
            BOSSES,
            FIND,
            filter("keep", "boss = Ada"));

    Flow result =
        becomes(
            flow, "in > find > keep > sort > group > Restore column order > out; bosses > find");

    assertThat(columnsAt(result, "out")).isEqualTo("region, total, boss");
  }

  @Test
  void carriesALookedUpFieldThroughAFieldList() {
    Flow flow =
        flow(
            "in > score > pick > find > keep > out; bosses > find",
            SCORE,
            select("pick", "score region"),
            BOSSES,
            FIND,
            filter("keep", "boss = Ada"));

    Flow result = becomes(flow, "in > find > keep > score > pick > out; bosses > find");

    assertThat(columnsAt(result, "out")).isEqualTo("score, region, boss");
  }

  @Test
  void runsACostlyStepAheadOfOneThatMultipliesRows() {
    becomes(
        flow(
            "in > parts > score > out",
            split("parts", "customer", "part"),
            SCORE,
            file("out", "part score")),
        "in > score > parts > out");
  }

  @Test
  void handsTheFanOutToTheNewLastStep() {
    Flow result =
        becomes(
            flow(
                "in > look > keep > out; keep > also; names > look",
                copying(KEEP),
                file("also", "")),
            "in > keep > look > out; look > also; names > look");

    assertThat(result.step("look").distributes()).isFalse();
    assertThat(result.outputs(result.step("look"))).hasToString("[look > out, look > also]");
  }

  @Test
  void followsTheNameOfALookupsInfoStep() {
    Flow result =
        becomes(
            flow(
                "in > look > out; names > square > few > look",
                csv("names", "customer:String name:String n:Integer"),
                script("square", "var square = n * n;", "square"),
                filter("few", "name = Ada AND n > 1"),
                lookup("look", "few", "customer", "name")),
            "in > look > out; names > few > square > look");

    assertThat(result.step("look").xml().text("from")).isEqualTo("square");
  }

  @Test
  void saysWhichStepsNoLongerGetTheDroppedRows() {
    Flow flow = flow("in > ratio > keep > out", calc("ratio", "r", "DIVIDE", "id", "amount"), KEEP);

    Move move = Sketch.plan(flow).moves().get(0);

    assertThat(move.changes())
        .extracting(Move.Change::what)
        .containsExactly("'keep' now runs before 'ratio'");
    assertThat(move.caveats()).containsExactly("rows that 'keep' drops can no longer fail 'ratio'");
  }

  @Test
  void takesTheBestOrderThatTheCheckLetsPass() {
    Step hash =
        Steps.step(
            "hash",
            "CheckSum",
            "checksumtype=MD5",
            "resultfieldName=hash",
            "fields/field/name=day");
    Flow flow =
        flow(
            "in > pick > score > hash > keep > out",
            query("in"),
            select("pick", "day amount"),
            SCORE,
            hash,
            filter("keep", "hash = x"),
            file("out", "score"));
    Knowledge seen =
        Knowledge.of(flow, Map.of())
            .withObserved(
                Map.of(
                    "in", Described.schema("in", "day:Date amount:Integer note:String").columns()));

    Outcome outcome = Optimization.of(Analysis.of(flow, seen)).movesOnly().plan();

    assertThat(Sketch.hops(outcome.best().flow()))
        .isEqualTo(Sketch.hops("in > pick > hash > keep > score > out"));
    assertThat(new Explanation(outcome).refusals())
        .map(Object::toString)
        .contains(
            "'hash' cannot move ahead of 'pick': 'hash' would get 'day' with another Java class");
  }
}
