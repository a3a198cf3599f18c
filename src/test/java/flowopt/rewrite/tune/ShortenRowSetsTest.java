package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.ORDERS;
import static flowopt.testing.Steps.append;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Rule;
import org.junit.jupiter.api.Test;

class ShortenRowSetsTest {
  private static final Rule RULE = new ShortenRowSets();

  @Test
  void shortensThemOnceForTheWholeFlow() {
    Flow result = rewrites(RULE, start(flow("in > out")), "in", "in > out");

    assertThat(result.xml().text("info/size_rowset")).isEqualTo("1000");
    ignores(RULE, start(result), "in");
  }

  @Test
  void keepsThemWhereStreamsSplitAndRejoin() {
    Flow flow =
        flow(
            "in > a > both > out; in > b > both",
            copying(csv("in", ORDERS)),
            dummy("a"),
            dummy("b"),
            append("both", "a", "b"));

    refuses(RULE, start(flow), "in", "how many rows they hold");
  }

  @Test
  void keepsThemWhereAMergeWaitsForOneOfSeveralCopies() {
    Step merge = step("merge", "SortedMerge", "fields/field/name=id", "fields/field/ascending=Y");
    String path = "in > work > merge > out";
    Flow filters = flow(path, with(filter("work", "id > 1"), "copies=2"), merge);
    Flow sorts = flow(path, with(sort("work", "id"), "copies=2"), merge);

    refuses(RULE, start(filters), "in", "how many rows they hold");
    rewrites(RULE, start(sorts), "in", path);
  }

  @Test
  void keepsThemWhereWritersCanWaitForEachOthersLocks() {
    Step orders = step("a", "TableOutput", "table=orders");
    Flow two = flow("in > a > b", orders, step("b", "TableOutput", "table=lines"));

    refuses(RULE, start(two), "in", "how many rows they hold");
    refuses(RULE, start(flow("in > a", with(orders, "copies=2"))), "in", "how many rows they hold");
    rewrites(RULE, start(flow("in > a", orders)), "in", "in > a");
  }

  @Test
  void keepsThemWhereACallerCanRejoinTheStreams() {
    Flow flow = flow("in > a; in > b", step("a", "MappingOutput"), step("b", "MappingOutput"));

    refuses(RULE, start(flow), "in", "how many rows they hold");
  }
}
