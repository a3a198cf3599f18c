package flowopt.advice;

import static flowopt.advice.Advised.by;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.join;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.sequence;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.analysis.Knowledge;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Shape;
import flowopt.steps.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterInQueryTest {
  private static final String RULE = "filter-in-query";

  private static List<String> sql(String paths, Step... steps) {
    Step[] all = Stream.concat(Stream.of(steps), Stream.of(query("in"))).toArray(Step[]::new);
    return by(RULE, flow(paths, all)).stream().map(advice -> advice.sql().orElseThrow()).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          region = o'hara                    | region = 'o''hara'
          amount > 5 AND region = north      | amount > 5 AND region = 'north'
          amount < 5                         | (amount < 5 OR amount IS NULL)
          amount > 5 OR region = north       | (amount > 5 OR region = 'north')
          amount > 5 AND_NOT id >= 7         | amount > 5 AND (id < 7 OR id IS NULL)
          amount > 5 AND region <> north     | amount > 5
          """)
  void writesSqlThatPassesAtLeastTheSameRows(String condition, String expected) {
    assertThat(sql("in > keep > out", filter("keep", condition))).containsExactly(expected);
  }

  @Test
  void leavesOutTermsOnOtherFields() {
    assertThat(
            sql(
                "in > look > keep > out; names > look",
                filter("keep", "region = north AND name = Ada")))
        .containsExactly("region = 'north'");
  }

  @Test
  void looksBehindASortAndTheKeptSideOfAJoin() {
    assertThat(sql("in > sort > keep > out", sort("sort", "id"), filter("keep", "region = north")))
        .hasSize(1);
    assertThat(behindJoin("LEFT OUTER")).hasSize(1);
    assertThat(behindJoin("RIGHT OUTER")).isEmpty();
  }

  /** Only the columns that a run saw tell from which side a field comes. */
  private static List<Advice> behindJoin(String kind) {
    Flow flow =
        flow(
            "in > join > keep > out; names > join",
            query("in"),
            filter("keep", "region = north"),
            join("join", kind, "in", "names", "customer"));
    List<Column> seen =
        Stream.of("customer", "region")
            .map(name -> new Column(name, Shape.of(FieldType.STRING), new Value("in", name)))
            .toList();
    return by(
        RULE,
        Optimization.of(
            Analysis.of(flow, Knowledge.of(flow, Map.of()).withObserved(Map.of("in", seen)))));
  }

  @Test
  void isSilentWhereAnotherStepNeedsTheRows() {
    Step keep = filter("keep", "region = north");
    assertThat(sql("in > count > keep > out", sequence("count", "n"), keep)).isEmpty();
    assertThat(sql("in > keep > out; in > all", copying(query("in")), keep, file("all", "")))
        .isEmpty();
    assertThat(
            sql(
                "in > keep > out; keep > rest",
                filter("keep", "region = north", "out", "rest"),
                file("rest", "")))
        .isEmpty();
  }

  @Test
  void isSilentWhereTheSqlWouldMeanSomethingElse() {
    Step keep = filter("keep", "region = north");
    assertThat(sql("in > keep > out", with(query("in"), "sql=SELECT * FROM t LIMIT 5000"), keep))
        .isEmpty();
    assertThat(
            sql(
                "in > keep > out",
                with(query("in"), "sql=SELECT lower(region) AS region FROM t"),
                keep))
        .isEmpty();
    assertThat(
            sql(
                "in > sort > keep > out",
                with(sort("sort", "region"), "fields/field/case_sensitive=N"),
                keep))
        .isEmpty();
    assertThat(
            sql(
                "in > sort > keep > out",
                with(sort("sort", "amount"), "fields/field/ascending=N"),
                filter("keep", "amount > 5")))
        .isEmpty();
  }
}
