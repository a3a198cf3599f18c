package flowopt.advice;

import static flowopt.advice.Advised.blocking;
import static flowopt.advice.Advised.by;
import static flowopt.advice.Advised.only;
import static flowopt.advice.Advised.waiter;
import static flowopt.advice.Advised.withInfo;
import static flowopt.advice.Advised.writer;
import static flowopt.advice.StockRun.on;
import static flowopt.advice.StockRun.orders;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.step;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each flow hangs on Kettle past the rows that its advice names, and ends with the remedy. */
@Timeout(120)
class HangRemediesTest {
  @TempDir private Path folder;

  private static Flow sketch(String paths, Step... steps) {
    return withInfo(flow(paths, steps), "size_rowset=50");
  }

  private Flow selfLookup(int rows, Step onTheWay) throws IOException {
    return sketch(
        "in > a > self > end; in > other > self",
        copying(orders(folder, rows, rows)),
        onTheWay,
        dummy("end"),
        select("other", "id region:boss"),
        lookup("self", "other", "id", "boss"));
  }

  @Test
  void aBlockingStepCuresASplitAndRejoin() throws Exception {
    int bites = (int) only("split-and-rejoin", selfLookup(1, dummy("a"))).bitesAt().orElseThrow();
    assertThat(StockRun.of(selfLookup(bites, dummy("a")), "self").rows).hasSize(bites);
    assertThat(StockRun.risking(selfLookup(bites + 5, dummy("a"))).hung).isTrue();
    assertThat(StockRun.of(selfLookup(10 * bites, blocking("a")), "self").rows).hasSize(10 * bites);
  }

  @ParameterizedTest
  @CsvSource({
    "Append, head_name=a tail_name=b",
    "JoinRows, main=b directory=%%java.io.tmpdir%% prefix=join cache_size=500"
  })
  void theBlockingStepBelongsOnTheHopThatIsNamed(String type, String settings) throws Exception {
    Step in = copying(orders(folder, 110, 110));
    Step both = step("both", type, settings.split(" "));
    Function<Step, Flow> through =
        b -> sketch("in > a > both; in > b > both", in, dummy("a"), b, both);
    assertThat(only("split-and-rejoin", through.apply(dummy("b"))).remedy)
        .endsWith("ticked between 'b' and 'both'.");
    assertThat(StockRun.risking(through.apply(dummy("b"))).hung).isTrue();
    assertThat(StockRun.of(through.apply(blocking("b")), "both").rows)
        .hasSizeGreaterThanOrEqualTo(220);
  }

  private Flow waiting(int rows, Step onTheWay) throws IOException {
    return sketch(
        "in > a > wait > end; in > b",
        copying(orders(folder, rows, rows)),
        onTheWay,
        dummy("b"),
        dummy("end"),
        waiter("wait", "b"));
  }

  @Test
  void aBlockingStepCuresAWaitForABlockedStep() throws Exception {
    int bites = (int) only("wait-for-blocked-step", waiting(1, dummy("a"))).bitesAt().orElseThrow();
    assertThat(StockRun.of(waiting(bites, dummy("a")), "wait").rows).hasSize(bites);
    assertThat(StockRun.risking(waiting(bites + 5, dummy("a"))).hung).isTrue();
    assertThat(StockRun.of(waiting(10 * bites, blocking("a")), "wait").rows).hasSize(10 * bites);
  }

  /** With a small commit size, the first writer finds only its first row changed. */
  @ParameterizedTest
  @CsvSource({"5000, 0", "10, CASE WHEN seq = 1 THEN 0 ELSE seq END"})
  void aBlockingStepCuresTwoWriters(int commit, String x) throws Exception {
    try (TestDatabase database = Dbms.POSTGRESQL.create()) {
      database.execute("CREATE TABLE t (id bigint PRIMARY KEY, x bigint, y bigint)");
      Step[] steps = {
        orders(folder, 200, 200),
        writer("a", "Update", "x", commit),
        writer("b", "Update", "y", commit),
        blocking("all")
      };
      Flow flow = on(sketch("in > a > b", steps), database);
      assertThat(only("two-writers", flow).remedy).endsWith("between 'a' and 'b'.");
      StockRun.fill(database, 200, x + ", 0");
      assertThat(StockRun.risking(flow).hung).isTrue();

      database.execute("TRUNCATE t");
      StockRun.fill(database, 200, x + ", 0");
      StockRun.of(on(sketch("in > a > all > b", steps), database), "b");
      assertThat(database.rows("SELECT count(*) FROM t WHERE x = id AND y = id"))
          .containsExactly("200");
    }
  }

  @Test
  void oneCopyCuresAWriterInCopies() throws Exception {
    try (TestDatabase database = Dbms.POSTGRESQL.create()) {
      database.execute("CREATE TABLE t (id bigint PRIMARY KEY, x bigint)");
      StockRun.fill(database, 21, "0");
      Step in = orders(folder, 420, 21);
      Step writer = writer("a", "InsertUpdate", "x", 1_000);
      Flow inCopies = on(sketch("in > a", in, writer.inCopies(2)), database);
      assertThat(by("writer-in-copies", inCopies)).hasSize(1);
      StockRun stuck = StockRun.risking(inCopies);
      assertThat(stuck.hung || stuck.trans.getErrors() > 0).isTrue();
      assertThat(StockRun.of(on(sketch("in > a", in, writer), database), "a").rows).hasSize(420);
    }
  }
}
