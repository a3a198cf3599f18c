package flowopt.advice;

import static flowopt.advice.Advised.blocking;
import static flowopt.advice.Advised.by;
import static flowopt.advice.Advised.generated;
import static flowopt.advice.Advised.only;
import static flowopt.advice.Advised.tableOutput;
import static flowopt.advice.Advised.waiter;
import static flowopt.advice.Advised.withInfo;
import static flowopt.advice.Advised.writer;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.append;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.join;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class HangAdviceTest {
  private static final String SPLIT = "split-and-rejoin";
  private static final String WAIT = "wait-for-blocked-step";
  private static final String WRITERS = "two-writers";
  private static final String COPIES = "writer-in-copies";
  private static final Step FORK = copying(csv("in", Steps.ORDERS));
  private static final Step OTHER = select("other", "customer region:boss");
  private static final Step SELF = lookup("self", "other", "customer", "boss");

  @Test
  void countsTheRowSetsAheadOfALookupOfItsOwnSource() {
    Flow flow = flow("in > a > self > out; in > other > self", FORK, OTHER, SELF, dummy("a"));
    Advice advice = only(SPLIT, withInfo(flow, "size_rowset=500"));
    assertThat(advice.bitesAt()).hasValue(1_000);
    assertThat(advice.remedy).endsWith("between 'a' and 'self'.");
  }

  @Test
  void isSilentWhereTheRowsHaveRoomOrAreFew() {
    assertThat(
            by(
                SPLIT,
                flow("in > a > self > out; in > other > self", FORK, OTHER, SELF, blocking("a"))))
        .isEmpty();
    String paths = "in > self > out; in > other > self";
    assertThat(by(SPLIT, flow(paths, copying(generated("in", 10_000)), OTHER, SELF))).isEmpty();
    assertThat(by(SPLIT, flow(paths, copying(generated("in", 10_001)), OTHER, SELF))).hasSize(1);
    assertThat(by(SPLIT, withInfo(flow(paths, FORK, OTHER, SELF), "trans_type=SingleThreaded")))
        .isEmpty();
  }

  @Test
  void aSortWithoutKeysStillTakesAllItsRows() {
    String paths = "in > a > self > out; in > other > self";
    assertThat(by(SPLIT, flow(paths, FORK, OTHER, SELF, step("a", "SortRows")))).isEmpty();
    assertThat(by(SPLIT, flow(paths, FORK, OTHER, SELF, dummy("a")))).hasSize(1);
  }

  @Test
  void isSilentOnALookupThatOnlyLiesOnOneOfTwoBranches() {
    assertThat(by(SPLIT, flow("in > look > out; in > out; names > look", FORK))).isEmpty();
  }

  @Test
  void namesOnlyTheTailOfAnAppendAndBothSidesOfAJoin() {
    String paths = "in > a > both > out; in > b > both";
    assertThat(
            only(SPLIT, flow(paths, FORK, dummy("a"), dummy("b"), append("both", "a", "b"))).remedy)
        .endsWith("ticked between 'b' and 'both'.");
    Advice join =
        only(
            SPLIT,
            flow(paths, FORK, dummy("a"), dummy("b"), join("both", "INNER", "a", "b", "id")));
    assertThat(join.toString())
        .contains("if one branch gets about 20,000 rows ahead")
        .endsWith("'a' and 'both' and between 'b' and 'both'.");
  }

  @Test
  void namesTheMainInputOfACartesianJoin() {
    String paths = "in > a > both > out; in > b > both";
    Step join = step("both", "JoinRows", "main=b");
    assertThat(only(SPLIT, flow(paths, FORK, dummy("a"), dummy("b"), join)).remedy)
        .endsWith("ticked between 'b' and 'both'.");
    assertThat(by(SPLIT, flow(paths, FORK, dummy("a"), blocking("b"), join))).isEmpty();
  }

  @Test
  void findsTwoLookupsThatHoldUpEachOthersRows() {
    Flow flow =
        flow(
            "in > look > out; names > look; names > back > end; in > back",
            FORK,
            copying(csv("names", "customer:String name:String")),
            lookup("back", "in", "customer", "region"),
            dummy("end"));
    assertThat(by(SPLIT, flow))
        .extracting(advice -> advice.step)
        .containsExactlyInAnyOrder("look", "back");
  }

  @Test
  void findsAWaitForAStepWhoseRowsItHoldsUp() {
    Advice advice =
        only(
            WAIT,
            flow("in > a > wait > out; in > b", FORK, dummy("a"), dummy("b"), waiter("wait", "b")));
    assertThat(advice.bitesAt()).hasValue(20_000);
    assertThat(only(WAIT, flow("in > wait > a > out", dummy("a"), waiter("wait", "out"))).remedy)
        .isEqualTo("Take 'out' off its list.");
    Flow behind =
        flow(
            "in > wait > both > out; names > both",
            waiter("wait", "names"),
            append("both", "wait", "names"));
    assertThat(only(WAIT, behind).remedy).endsWith("between 'names' and 'both'.");
  }

  @Test
  void isSilentOnAWaitForAnotherStream() {
    assertThat(by(WAIT, flow("in > wait > out; names > b", dummy("b"), waiter("wait", "b"))))
        .isEmpty();
    assertThat(by(WAIT, flow("in > a > wait > out", sort("a", "id"), waiter("wait", "in"))))
        .isEmpty();
  }

  @Test
  void findsTwoWritersInARowAndSideBySide() {
    Step second = writer("b", "Update", "y", 100);
    assertThat(
            only(WRITERS, flow("in > a > b", writer("a", "Update", "x", 50_000), second)).evidence)
        .contains("more than about 10,000 rows");
    assertThat(only(WRITERS, flow("in > a > b", writer("a", "Update", "x", 100), second)).evidence)
        .contains("too few changes");
    assertThat(
            only(WRITERS, flow("in > a; in > b", FORK, writer("a", "Update", "x", 50_000), second))
                .step)
        .isEqualTo("b");
  }

  @Test
  void isSilentOnWritersThatCannotWaitForEachOther() {
    Step first = writer("a", "Update", "x", 50_000);
    Step second = writer("b", "Update", "y", 100);
    assertThat(by(WRITERS, flow("in > a > b", first, with(second, "lookup/table=u")))).isEmpty();
    assertThat(by(WRITERS, flow("in > a > b", first, with(second, "connection=other")))).isEmpty();
    assertThat(by(WRITERS, flow("in > a > b", with(first, "commit=1"), second))).isEmpty();
    assertThat(by(WRITERS, withInfo(flow("in > a > b", first, second), "unique_connections=Y")))
        .isEmpty();
    assertThat(by(WRITERS, flow("in > a; in > b", FORK, with(first, "commit=100"), second)))
        .isEmpty();
    assertThat(
            by(
                WRITERS,
                flow(
                    "in > f > a; f > b",
                    copying(filter("f", "amount > 5", "a", "b")),
                    first,
                    second)))
        .isEmpty();
  }

  @Test
  void findsCopiesOnlyOfAWriterThatKeepsLocks() {
    Step writer = writer("a", "InsertUpdate", "x", 100).inCopies(2);
    assertThat(by(COPIES, flow("in > a", writer))).hasSize(1);
    assertThat(by(COPIES, flow("in > a", with(writer, "commit=1")))).isEmpty();
    assertThat(by(COPIES, flow("in > a", with(writer, "partitioning/method=ModPartitioner"))))
        .isEmpty();
    assertThat(by(COPIES, flow("in > a", tableOutput("a", true).inCopies(2)))).isEmpty();
  }
}
