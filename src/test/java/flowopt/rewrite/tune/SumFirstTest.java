package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.lookup;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;

class SumFirstTest {
  private static final Tuning RULE = new SumFirst();
  private static final String ANY_ORDER = "out=order-does-not-matter";
  private static final Step COST = calc("cost", "cost", "MULTIPLY", "amount", "price");
  private static final String SUMS = "n:amount:COUNT_ALL all:amount:SUM due:cost:SUM";

  private static Flow priced(String type, Step calculator, String keys, String aggregates) {
    return flow(
        "in > find > cost > sum > out; prices > find",
        csv("prices", "customer:String price:" + type),
        with(lookup("find", "prices", "customer", "price"), "lookup/value/type=" + type),
        calculator,
        with(group("sum", keys, aggregates), "type=MemoryGroupBy"));
  }

  private static Plan plan(Step calculator, String keys, String aggregates) {
    return start(priced("Integer", calculator, keys, aggregates), ANY_ORDER);
  }

  private static List<String> aggregates(Step group) {
    return group.xml().all("fields/field").stream()
        .map(field -> field.text("type") + " " + field.text("subject"))
        .toList();
  }

  @Test
  void sumsAmountsForEachGroupAndPriceAndThenSumsTheCounts() {
    Flow result =
        rewrites(
            RULE,
            plan(COST, "id", SUMS),
            "sum",
            "in > find > sum (subtotals) > cost > sum > out; prices > find");

    Step subtotals = result.step("sum (subtotals)");
    assertThat(subtotals.xml().all("group/field"))
        .extracting(key -> key.text("name"))
        .containsExactly("price", "id");
    assertThat(aggregates(subtotals)).containsExactly("SUM amount", "COUNT_ALL amount");
    assertThat(aggregates(result.step("sum")))
        .containsExactly("SUM n (part)", "SUM amount", "SUM cost");
    ignores(RULE, start(result, ANY_ORDER), "sum");
  }

  @Test
  void leavesWhatIsNotLinearInTheAmount() {
    ignores(RULE, plan(calc("cost", "cost", "ADD", "amount", "price"), "id", SUMS), "sum");
    ignores(RULE, plan(calc("cost", "cost", "MULTIPLY", "amount", "amount"), "id", SUMS), "sum");
    ignores(RULE, plan(COST, "id", "most:cost:MAX"), "sum");
    ignores(RULE, plan(COST, "id", "n:cost:COUNT_ALL"), "sum");
    ignores(RULE, plan(COST, "id", "due:cost:SUM prices:price:SUM"), "sum");
    ignores(RULE, plan(COST, "cost", "all:amount:SUM"), "sum");
  }

  @Test
  void leavesNumbersThatRoundAndGroupsWhoseOrderOrSpellingShows() {
    ignores(RULE, start(priced("Number", COST, "id", SUMS), ANY_ORDER), "sum");
    ignores(RULE, start(priced("Integer", COST, "id", SUMS)), "sum");
    Step padded =
        with(
            csv("in", "region:String customer:String amount:Integer"),
            "fields/field/trim_type=both");
    Flow byRegion = priced("Integer", COST, "region", SUMS).edit().put(padded).build();
    ignores(RULE, start(byRegion, ANY_ORDER), "sum");
  }

  @Test
  void doesNotTrustAGuessOfHowManySubtotalsThereAre() {
    Plan guessed = RULE.everywhere(plan(COST, "id", SUMS), step -> true).orElseThrow();

    assertThat(RULE.fitsInMemory(guessed)).isFalse();
  }
}
