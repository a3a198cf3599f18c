package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.file;
import static flowopt.testing.Steps.group;
import static flowopt.testing.Steps.select;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rule;
import java.util.List;
import org.junit.jupiter.api.Test;

class CutDatePartsTest {
  private static final Rule RULE = new CutDateParts();
  private static final Step IN =
      with(csv("in", "day:Date id:Integer"), "fields/field/format=dd.MM.yyyy");
  private static final Step MONTH = calc("part", "month", "MONTH_OF_DATE", "day", "");

  private static Plan plan(Step in, Step part, String written) {
    return start(flow("in > part > out", in, part, file("out", written)), "in=exact-format");
  }

  @Test
  void cutsThePartAtItsPlaceInTheMask() {
    Flow result =
        rewrites(RULE, plan(IN, MONTH, "month"), "part", "in > Parts of day > part > out");

    assertThat(result.step("Parts of day").xml().text("formula/formula_string"))
        .contains("day.substring(3, 5)");
    assertThat(result.step("in").xml().text("fields/field/type")).isEqualTo("String");
    assertThat(result.step("part").xml().text("calculation/calc_type")).isEqualTo("COPY_FIELD");
  }

  private static Plan summed(Step part, String order) {
    Step sum = with(group("sum", "month", "all:id:SUM"), "type=MemoryGroupBy");
    return start(flow("in > part > sum > out", IN, part, sum), "in=exact-format", order);
  }

  @Test
  void leavesThePartAsDigitsUntilSubtotalsAreMade() {
    String anyOrder = "out=order-does-not-matter";
    String paths = "in > Parts of day > part > sum > out";
    Flow result = rewrites(RULE, summed(MONTH, anyOrder), "part", paths);

    Element cut = result.step("Parts of day").xml().at("fields/field");
    assertThat(cut.text("cut_from") + " to " + cut.text("cut_to")).isEqualTo("3 to 5");
    rewrites(
        new SumFirst(),
        start(result, anyOrder),
        "sum",
        paths.replace("> part", "> sum (subtotals) > part"));

    Step masked = with(MONTH, "calculation/conversion_mask='M'00");
    for (Plan plan : List.of(summed(masked, anyOrder), summed(MONTH, "sum=fits-in-memory"))) {
      assertThat(rewrites(RULE, plan, "part", paths).step("Parts of day").type())
          .isEqualTo("Janino");
    }
  }

  @Test
  void asksForTheFact() {
    refuses(
        RULE,
        start(flow("in > part > out", IN, MONTH, file("out", "month"))),
        "part",
        "spelt otherwise");
  }

  @Test
  void leavesADateThatIsNeededOrWhosePartsHaveNoFixedPlace() {
    ignores(RULE, plan(IN, MONTH, "month day"), "part");
    ignores(RULE, plan(IN, MONTH, ""), "part");
    ignores(RULE, plan(IN, calc("part", "month", "DAY_OF_WEEK", "day", ""), "month"), "part");
    ignores(RULE, plan(with(IN, "fields/field/format=d.MM.yyyy"), MONTH, "month"), "part");
  }

  @Test
  void leavesADateThatTheCalculatorAlsoReadsUnderAnotherName() {
    Step age = calc("part", "weekday", "DAY_OF_WEEK", "again", "");
    Step both = new Step(MONTH.xml().add(age.xml().at("calculation")));
    Flow flow =
        flow(
            "in > copy > part > out",
            IN,
            select("copy", "day:day day:again"),
            both,
            file("out", "month weekday"));

    ignores(RULE, start(flow, "in=exact-format"), "part");
  }
}
