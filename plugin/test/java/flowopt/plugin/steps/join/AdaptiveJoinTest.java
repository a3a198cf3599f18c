package flowopt.plugin.steps.join;

import static flowopt.plugin.steps.Canvas.stream;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.adaptive.Policy;
import flowopt.adaptive.join.NestedLoopJoin;
import flowopt.adaptive.join.NestedLoopJoin.Row;
import flowopt.adaptive.join.NestedLoopJoin.Window;
import flowopt.plugin.steps.Canvas;
import flowopt.plugin.steps.Canvas.Outcome;
import flowopt.plugin.steps.LocalKettle;
import flowopt.plugin.steps.RowsMeta;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pentaho.di.core.RowMetaAndData;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.injection.bean.BeanInjectionInfo;
import org.pentaho.di.core.injection.bean.BeanInjector;
import org.pentaho.di.core.row.RowMetaInterface;

@Timeout(120)
class AdaptiveJoinTest {
  private static final String FIELDS = "key:Integer time:Integer";

  private static Object[] row(Object... values) {
    return values;
  }

  /** Streams a and b hold one row with key 1 at time 1. The third, c, is as given. */
  private static Canvas withThird(String fields, Object[]... rows) {
    List<Object[]> one = List.<Object[]>of(row(1L, 1L));
    return new Canvas()
        .source("a", FIELDS, one)
        .source("b", FIELDS, one)
        .source("c", fields, List.of(rows))
        .join("auto", streams("key", "time", "10", "rows"));
  }

  private static List<JoinInput> streams(String keys, String time, String size, String unit) {
    return List.of("a", "b", "c").stream().map(s -> stream(s, keys, time, size, unit)).toList();
  }

  private static AdaptiveJoinMeta joinOf(Canvas canvas) {
    return (AdaptiveJoinMeta) canvas.flow.findStep("join").getStepMetaInterface();
  }

  @Test
  void equalsANestedLoopJoinHoweverTheThreadsRun() {
    int results = 0;
    for (int seed = 0; seed < 24; seed++) {
      boolean timed = seed % 4 > 0;
      NestedLoopJoin expected = NestedLoopJoin.random(seed, 3 + seed % 3, timed);
      Canvas canvas = new Canvas();
      canvas.flow.setSizeRowset(seed % 2 == 0 ? 3 : 10_000);
      List<JoinInput> inputs = new ArrayList<>();
      for (List<Row> rows : expected.streams()) {
        String name = "stream " + inputs.size();
        SplittableRandom delays = new SplittableRandom();
        canvas.add(
            name,
            new RowsMeta(
                LocalKettle.layout("number:Integer " + FIELDS),
                rows.size(),
                i -> {
                  LockSupport.parkNanos(delays.nextInt(8) == 0 ? 500_000 : 0);
                  Row row = rows.get((int) i);
                  return row(row.number(), row.key(), row.time());
                }));
        Window window = expected.windows().get(inputs.size());
        String unit = window.byTime() ? "milliseconds" : "rows";
        inputs.add(stream(name, "key", timed ? "time" : "", "" + window.size(), unit));
      }

      Outcome outcome = canvas.join(Policy.ids()[seed % Policy.ids().length], inputs).run();

      assertThat(outcome.rows().get("out"))
          .as("seed %d", seed)
          .isEqualTo(
              expected.results().stream()
                  .map(
                      parts ->
                          parts.stream()
                              .flatMap(r -> List.of(r.number(), r.key(), r.time()).stream())
                              .toList())
                  .toList());
      results += outcome.rows().get("out").size();
    }
    assertThat(results).isGreaterThan(1000);
  }

  @Test
  void matchesEqualValuesHoweverTheyAreStored() throws KettleException, IOException {
    byte[] lazy = "x".getBytes(UTF_8);
    Canvas canvas =
        new Canvas()
            .source(
                "a",
                "s:String n:BigNumber t:Date",
                List.of(
                    row("", BigDecimal.ONE, new Date(0)), row("x", BigDecimal.ONE, new Date(0))))
            .source(
                "b",
                "s:String:lazy n:BigNumber t:Timestamp",
                List.of(
                    row(new byte[0], BigDecimal.ONE, new Timestamp(0)),
                    row(lazy, new BigDecimal("1.00"), new Timestamp(1000))))
            .source(
                "c",
                "s:String n:BigNumber t:Date",
                List.of(
                    row("", BigDecimal.ONE, new Date(0)),
                    row("X", BigDecimal.ONE, new Date(0)),
                    row("x", BigDecimal.ONE, new Date(60_000)),
                    row("x", BigDecimal.ONE, new Date(60_001))))
            .join("auto", streams("s, n", "t", "1", "minutes"));

    Outcome outcome = canvas.run();

    assertThat(outcome.column("out", 8)).containsExactly(new Date(60_000));
    assertThat(outcome.column("out", 3)).containsExactly((Object) lazy);
    RowMetaInterface layout = outcome.layouts().get("out");
    assertThat(layout.getFieldNames())
        .containsExactly("s", "n", "t", "s_1", "n_1", "t_1", "s_2", "n_2", "t_2");
    assertThat(layout.getMetaXML()).isEqualTo(canvas.flow.getStepFields("out").getMetaXML());
  }

  @Test
  void emptyStreamGivesNoRows() {
    Outcome outcome = withThird(FIELDS).run();

    assertThat(outcome.failed()).isFalse();
    assertThat(outcome.rows().get("out")).isEmpty();
  }

  @Test
  void badRowsGetAClearErrorWithoutTheirValues() {
    Outcome unordered = withThird(FIELDS, row(1L, 987_654L), row(1L, 987_653L)).run();
    Outcome timeless = withThird(FIELDS, row(1L, null)).run();
    Outcome malformed =
        withThird("key:Integer:lazy time:Integer", row("secret".getBytes(UTF_8), 1L)).run();

    assertThat(List.of(unordered, timeless, malformed)).allMatch(Outcome::failed);
    assertThat(unordered.log())
        .contains("Row 2 of \"c\" is earlier than the row before it. Sort that stream by \"time\"")
        .doesNotContain("98765");
    assertThat(timeless.log()).contains("Row 1 of \"c\" has no value in the time field");
    assertThat(malformed.log())
        .contains("\"key\" cannot be converted in row 1 of \"c\"")
        .doesNotContain("secret");
  }

  @Test
  void namesTheFirstBadRowThoughItReadsAhead() {
    Outcome outcome = withThird(FIELDS, row(1L, 5L), row(1L, 6L), row(1L, 4L), row(1L, null)).run();

    assertThat(outcome.log()).contains("Row 3 of \"c\" is earlier").doesNotContain("Row 4");
  }

  private static void assertRefused(Canvas canvas, String message) {
    assertThat(canvas.verify("join")).anyMatch(r -> r.startsWith("Error") && r.contains(message));
    Outcome outcome = canvas.run();
    assertThat(outcome.failed()).isTrue();
    assertThat(outcome.log()).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "c | key | time | 0 | rows | The window size of \"c\" is not valid",
        "c | key | time | ${UNSET} | days | The window size of \"c\" is not valid",
        "c | key | time | 5 | weeks | The window unit of \"c\" is not known",
        "c | key | | 5 | days | but it has no time field",
        "c | key | | 5 | rows | Give every stream one, or none",
        "c | | time | 5 | rows | \"c\" has no key field",
        "c | key, time | time | 5 | rows | different numbers of key fields",
        "c | yek | time | 5 | rows | \"c\" has no field \"yek\"",
        "c | text | time | 5 | rows | \"text\" of \"c\" has the type String",
        "c | key | text | 5 | rows | is not a Date, a Timestamp or an Integer",
        "c | key | day | 5 | rows | \"day\" of \"c\" has the type Date",
        "b | key | time | 5 | rows | \"b\" is listed twice",
        "d | key | time | 5 | rows | No hop comes from \"d\"",
        "d | key | time | 5 | rows | A hop comes from \"c\", which the join does not list"
      })
  void verifyAndARunNameTheSameFault(
      String step, String keys, String time, String size, String unit, String message) {
    Canvas canvas = withThird(FIELDS + " text:String day:Date", row(1L, 1L, "1", new Date(1)));
    joinOf(canvas).getInputs().set(2, stream(step, keys, time, size, unit));

    assertRefused(canvas, message);
  }

  @ParameterizedTest
  @CsvSource({"join, cannot run in several copies", "b, runs in several copies"})
  void refusesCopies(String step, String message) {
    Canvas canvas = withThird(FIELDS, row(1L, 1L));
    canvas.flow.findStep(step).setCopies(2);

    assertRefused(canvas, message);
  }

  @Test
  void verifyWarnsOfASharedSource() {
    Canvas canvas =
        new Canvas()
            .source("all", FIELDS, List.of())
            .dummy("a", "all")
            .dummy("b", "all")
            .source("c", FIELDS, List.of())
            .join("auto", streams("key", "time", "10", "rows"));

    assertThat(canvas.verify("join")).anyMatch(r -> r.startsWith("Warning: Two streams come from"));
    assertThat(withThird(FIELDS).verify("join")).containsExactly("Ok: The settings are complete.");
  }

  /** Through the classes that the ETL metadata injection step itself uses. */
  @Test
  void takesAllItsSettingsByInjection() throws KettleException {
    Canvas canvas = withThird(FIELDS, row(1L, 1001L), row(1L, 1002L));
    AdaptiveJoinMeta join = joinOf(canvas);
    join.setInputs(List.of());
    List<String> keys = List.of("STEP", "KEY_FIELDS", "TIME_FIELD", "WINDOW_SIZE", "WINDOW_UNIT");
    RowMetaInterface layout = LocalKettle.layout(String.join(":String ", keys) + ":String");
    List<RowMetaAndData> settings =
        List.of("c", "a", "b").stream()
            .map(step -> new RowMetaAndData(layout, step, "key", "time", "1", "seconds"))
            .toList();
    BeanInjectionInfo info = new BeanInjectionInfo(AdaptiveJoinMeta.class);
    BeanInjector injector = new BeanInjector(info);
    for (String key : keys) {
      injector.setProperty(join, key, settings, key);
    }
    injector.setProperty(join, "POLICY", null, "sweep");

    Outcome outcome = canvas.run();

    assertThat(outcome.rows().get("out")).containsExactly(List.of(1L, 1001L, 1L, 1L, 1L, 1L));
    assertThat(outcome.log()).contains("Policy sweep: 1 results");
    assertThat(info.getProperties().values()).noneMatch(p -> p.getDescription().startsWith("!"));
  }
}
