package flowopt.plugin.steps.filter;

import static flowopt.plugin.steps.LocalKettle.test;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.adaptive.Policy;
import flowopt.plugin.steps.Canvas;
import flowopt.plugin.steps.Canvas.Outcome;
import flowopt.plugin.steps.RandomConditions;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pentaho.di.core.Condition;
import org.pentaho.di.trans.step.StepErrorMeta;
import org.pentaho.di.trans.step.StepMeta;

@Timeout(120)
class AdaptiveFilterTest {
  private static final List<Condition> BETWEEN = List.of(test("id", ">=", 2L), test("id", "<", 5L));

  private static Canvas ids(int count) {
    List<Object[]> rows = LongStream.range(0, count).mapToObj(id -> new Object[] {id}).toList();
    return new Canvas().source("in", "id:Integer", rows);
  }

  private static Canvas routed(Canvas canvas, AdaptiveFilterMeta filter, String yes, String no) {
    filter.trueTarget().setName(yes);
    filter.falseTarget().setName(no);
    return canvas.add("filter", filter, "in").dummy("yes", "filter").dummy("no", "filter");
  }

  /** Rows 0 to 2 hold a bad number. Only on row 2 does the other condition hold. */
  private static Canvas withBadNumbers(List<Condition> conditions) {
    List<Object[]> rows =
        LongStream.range(0, 5)
            .mapToObj(id -> new Object[] {id, (id < 3 ? "secret" : "7").getBytes(UTF_8)})
            .toList();
    Canvas canvas = new Canvas().source("in", "id:Integer amount:Integer:lazy", rows);
    return routed(canvas, Canvas.filter("fixed", conditions), "yes", "no");
  }

  /** Either of two random conditions, so that some rows get through several. */
  private static Condition lenient(RandomConditions random) {
    Condition either = new Condition();
    either.addCondition(random.condition(1));
    either.addCondition(random.condition(1));
    either.getCondition(1).setOperator(Condition.OPERATOR_OR);
    return either;
  }

  @Test
  void givesTheRowsOfFilterRowsStepsInSeries() throws IOException {
    int compared = 0;
    for (int seed = 0; seed < 36; seed++) {
      RandomConditions random = new RandomConditions(seed, seed % 5 == 0);
      List<Condition> conditions =
          IntStream.rangeClosed(0, seed % 6).mapToObj(i -> lenient(random)).toList();
      List<Object[]> rows = random.rows(500);
      Policy policy = Policy.values()[seed / 2 % Policy.values().length];
      Outcome series =
          new Canvas()
              .source("in", RandomConditions.FIELDS, rows)
              .filtersInSeries("in", conditions)
              .run();
      if (series.failed()) {
        continue;
      }
      Canvas canvas = new Canvas().source("in", RandomConditions.FIELDS, rows);
      Outcome adaptive = routed(canvas, Canvas.filter(policy.id(), conditions), "yes", "no").run();

      assertThat(adaptive.failed()).as("seed %d", seed).isFalse();
      assertThat(adaptive.rows().get("yes"))
          .as("seed %d", seed)
          .isEqualTo(series.rows().get("out"));
      List<Object> passed = series.column("out", 0);
      assertThat(adaptive.column("no", 0))
          .isEqualTo(rows.stream().map(row -> row[0]).filter(id -> !passed.contains(id)).toList());
      if (!passed.isEmpty()) {
        assertThat(adaptive.layouts().get("yes").getMetaXML())
            .isEqualTo(series.layouts().get("out").getMetaXML());
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(15);
  }

  @ParameterizedTest
  @CsvSource({
    "yes, no, '[2, 3, 4]', '[0, 1, 5]'",
    "yes, '', '[2, 3, 4]', []",
    "'', no, [], '[0, 1, 5]'",
    "'', '', '[2, 4]', [3]",
    "gone, no, [], '[0, 1, 5]'"
  })
  void routesAsFilterRowsDoes(String yes, String no, String atYes, String atNo) {
    Outcome outcome = routed(ids(6), Canvas.filter("auto", BETWEEN), yes, no).run();

    assertThat(outcome.column("yes", 0)).hasToString(atYes);
    assertThat(outcome.column("no", 0)).hasToString(atNo);
  }

  @Test
  void errorCountsOnlyForARowThatNoOtherConditionDrops() {
    Condition fragile = test("amount", ">", 1L);
    for (List<Condition> conditions :
        List.of(List.of(fragile, test("id", ">", 2L)), List.of(test("id", ">", 2L), fragile))) {
      Outcome outcome = withBadNumbers(conditions).run();

      assertThat(outcome.failed()).isFalse();
      assertThat(outcome.column("no", 0)).containsExactly(0L, 1L, 2L);
    }
  }

  @Test
  void errorNamesTheConditionAndRowButNotTheValue() {
    Outcome outcome = withBadNumbers(List.of(test("id", ">", 1L), test("amount", ">", 1L))).run();

    assertThat(outcome.failed()).isTrue();
    assertThat(outcome.log())
        .contains("Condition 2 (on amount) failed", "at row 3")
        .doesNotContain("secret");
  }

  @Test
  void errorHopGetsTheRowWithTheFirstConditionThatFailed() {
    Canvas canvas =
        withBadNumbers(
                List.of(test("id", ">", 1L), test("amount", ">", 1L), test("amount", "<", 9L)))
            .dummy("errors", "filter");
    StepMeta filter = canvas.flow.findStep("filter");
    StepErrorMeta handling =
        new StepErrorMeta(
            canvas.flow, filter, canvas.flow.findStep("errors"), "n", "why", "fields", "code");
    handling.setEnabled(true);
    filter.setStepErrorMeta(handling);

    Outcome outcome = canvas.run();

    assertThat(outcome.column("yes", 0)).containsExactly(3L, 4L);
    assertThat(outcome.column("no", 0)).containsExactly(0L, 1L);
    assertThat(outcome.column("errors", 0)).containsExactly(2L);
    List<Object> error = outcome.rows().get("errors").get(0);
    assertThat((String) error.get(3)).startsWith("Condition 2 failed: ");
    assertThat(error).endsWith("amount", AdaptiveFilter.ERROR_CODE);
  }

  @Test
  void patternThatOverflowsTheStackIsAnErrorLikeAnyOther() {
    Canvas canvas =
        new Canvas()
            .source(
                "in",
                "id:Integer text:String",
                List.of(new Object[] {0L, "ab".repeat(200_000)}, new Object[] {1L, "ab"}));
    List<Condition> conditions = List.of(test("text", "REGEXP", "(a|b)*"), test("id", ">", 0L));

    Outcome outcome = routed(canvas, Canvas.filter("fixed", conditions), "yes", "no").run();

    assertThat(outcome.column("yes", 0)).containsExactly(1L);
  }

  @ParameterizedTest
  @CsvSource({"1, yes", "3, yes", "2, ''"})
  void runsInCopies(int targetCopies, String target) {
    AdaptiveFilterMeta filter =
        Canvas.filter("auto", List.of(test("id", ">=", 100L), test("id", "<", 9000L)));
    filter.trueTarget().setName(target);
    Canvas canvas = ids(10_000).add("filter", filter, "in").dummy("yes", "filter");
    canvas.flow.findStep("filter").setCopies(3);
    canvas.flow.findStep("yes").setCopies(targetCopies);

    assertThat(canvas.run().column("yes", 0).stream().sorted().toList())
        .isEqualTo(LongStream.range(100, 9000).boxed().toList());
  }

  @Test
  void readsEachHopWithItsOwnMetadata() {
    Canvas canvas =
        ids(6)
            .source("down", "id:Integer:descending", List.of(new Object[] {9L}, new Object[] {3L}))
            .add("filter", Canvas.filter("auto", List.of(test("id", "<", 4L))), "in", "down")
            .dummy("out", "filter");

    assertThat(canvas.run().column("out", 0)).containsExactlyInAnyOrder(0L, 1L, 2L, 3L, 3L);
  }

  @Test
  void logsTheOrderThatItLearnt() {
    List<Condition> conditions = List.of(test("id", ">=", 0L), test("id", "<", 10L));

    String log = routed(ids(20_000), Canvas.filter("auto", conditions), "yes", "").run().log();

    assertThat(log)
        .containsSubsequence(
            "Policy auto: 20000 rows",
            "Condition 2 (on id) dropped 19990 of 20000 rows",
            "Condition 1 (on id) dropped 0 of");
  }

  @Test
  void verifyAndARunNameTheSameFault() {
    record Fault(AdaptiveFilterMeta filter, String message) {}
    for (Fault fault :
        List.of(
            new Fault(Canvas.filter("quick", BETWEEN), "There is no policy \"quick\""),
            new Fault(Canvas.filter("auto", List.of()), "The step has 0 conditions"),
            new Fault(
                Canvas.filter("auto", Collections.nCopies(65, BETWEEN.get(0))), "Give it 1 to 64"),
            new Fault(
                Canvas.filter("auto", List.of(BETWEEN.get(0), test("di", "=", 1L))),
                "Condition 2 reads the field \"di\""))) {
      Canvas canvas = routed(ids(3), fault.filter(), "yes", "no");

      assertThat(canvas.verify("filter")).singleElement().asString().contains(fault.message());
      Outcome outcome = canvas.run();
      assertThat(outcome.failed()).isTrue();
      assertThat(outcome.log()).contains(fault.message());
    }
  }

  @Test
  void verifyChecksTheTargets() {
    assertThat(routed(ids(1), Canvas.filter("auto", BETWEEN), "yes", "no").verify("filter"))
        .containsExactly("Ok: The settings are complete.");
    assertThat(routed(ids(1), Canvas.filter("auto", BETWEEN), "in", "gone").verify("filter"))
        .satisfiesExactly(
            first -> assertThat(first).startsWith("Error: No hop leads to the target \"in\""),
            second -> assertThat(second).startsWith("Warning: There is no step \"gone\""));
  }

  @Test
  void policyMayBeAVariable() {
    Canvas canvas = routed(ids(6), Canvas.filter("${POLICY}", BETWEEN), "yes", "no");
    canvas.flow.setVariable("POLICY", "sweep");

    assertThat(canvas.run().log()).contains("Policy sweep: 6 rows");
  }
}
