package flowopt.advice;

import static flowopt.advice.Advised.by;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.join;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.sequence;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Step;
import flowopt.testing.Steps;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterInQueryTest {
  private static final String RULE = "filter-in-query";

  private static List<String> sql(String paths, Step... steps) {
    Step[] all = Stream.concat(Stream.of(steps), Stream.of(query("in"))).toArray(Step[]::new);
    return by(RULE, Advised.seeing(flow(paths, all), "in", Steps.ORDERS + " sold:Date")).stream()
        .map(advice -> advice.sql().orElseThrow())
        .toList();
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
    String paths = "in > join > keep > out; other > join";
    Step other = csv("other", "customer:String name:String");
    Step keep = filter("keep", "region = north");
    assertThat(sql(paths, other, keep, join("join", "LEFT OUTER", "in", "other", "customer")))
        .hasSize(1);
    assertThat(sql(paths, other, keep, join("join", "RIGHT OUTER", "in", "other", "customer")))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          region | IN LIST | String | a;b | region IN ('a', 'b')
          region | IN LIST | String | a;;b |
          region | IS NULL | String | a |
          amount | IS NULL | String | a | amount IS NULL
          sold | >= | Date | 2024/03/01 00:00:00.000 | sold >= TIMESTAMP '2024-03-01 00:00:00'
          region | > | Integer | 5 |
          """)
  void knowsListsNullsAndDates(
      String field, String function, String type, String text, String expected) {
    String at = "compare/condition/";
    Step keep =
        with(
            filter("keep", field + " = x"),
            at + "function=" + function,
            at + "value/type=" + type,
            at + "value/text=" + text);
    assertThat(sql("in > keep > out", keep)).isEqualTo(Stream.ofNullable(expected).toList());
  }

  @Test
  void testsNoRangeOfAColumnThatMayBeText() {
    assertThat(by(RULE, flow("in > keep > out", query("in"), filter("keep", "amount > 5"))))
        .isEmpty();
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
