package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.sort;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.rewrite.Rule;
import flowopt.testing.Expect;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class NarrowBeforeSortTest {
  private static final Rule RULE = new NarrowBeforeSort();

  @Test
  void keepsOnlyTheKeysAndWhatIsUsedLater() {
    Flow result =
        rewrites(
            RULE,
            start(flow("in > sort > out", sort("sort", "region"), file("out", "id"))),
            "sort",
            "in > Drop unused fields > sort > out");

    assertThat(Analysis.of(result).input(result.step("sort")).schema()).hasToString("id, region");
  }

  @Test
  void removesNoFieldThatKettleMayNotKnowWithoutRows() {
    Flow flow =
        flow(
            "in > pick > sort > sum > out",
            Steps.step("in", "RowsFromResult"),
            Steps.select("pick", "id region amount"),
            sort("sort", "region"),
            Steps.group("sum", "region", "n:id:COUNT_ALL"),
            file("out", "n"));

    Expect.refuses(
        RULE, start(flow), "sort", "'sum' may ask for the fields of 'Drop unused fields'");
  }

  @Test
  void removesNoUndeclaredFieldThatCameThroughAJoin() {
    Flow flow =
        flow(
            "in > join > pick > sort > sum > out; names > join",
            Steps.step("in", "RowsFromResult", "fields/field/name=id"),
            Steps.csv("names", "id:Integer name:String"),
            Steps.join("join", "INNER", "in", "names", "id"),
            Steps.select("pick", "id amount"),
            sort("sort", "id"),
            Steps.group("sum", "id", "n:id:COUNT_ALL"),
            file("out", "n"));

    Expect.refuses(
        RULE, start(flow), "sort", "'sum' may ask for the fields of 'Drop unused fields'");
  }

  @Test
  void removesNothingFromARowThatIsWrittenWhole() {
    ignores(RULE, start(flow("in > sort > out", sort("sort", "region"))), "sort");
  }
}
