package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.assuming;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.hops;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.condition;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.join;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Outcome;
import flowopt.rewrite.Rule;
import org.junit.jupiter.api.Test;

class JoinAsLookupTest {
  private static final Rule RULE = new JoinAsLookup();
  private static final String[] FACTS = {"join=one-row-per-key", "join=fits-in-memory"};

  private static Flow joined(String kind, String caseSensitive) {
    return flow(
        "in > a > join > out; people > b > join",
        csv("people", "customer:String vip:Boolean"),
        with(sort("a", "customer"), "fields/field/case_sensitive=" + caseSensitive),
        with(sort("b", "customer"), "fields/field/case_sensitive=" + caseSensitive),
        join("join", kind, "a", "b", "customer"));
  }

  @Test
  void keepsTheColumnsAndTheOrderOfAnOuterJoin() {
    Flow result =
        rewrites(
            RULE,
            start(joined("LEFT OUTER", "Y"), FACTS),
            "join",
            "in > a > join > out; people > join");

    assertThat(result.step("join").xml().text("from")).isEqualTo("people");
    assertThat(Analysis.of(result).input(result.step("out")).schema())
        .hasToString("id, customer, region, amount, customer_1, vip");
  }

  @Test
  void dropsTheRowsWithoutAPartnerOfAnInnerJoin() {
    Flow result =
        rewrites(
            RULE,
            start(joined("INNER", "Y"), FACTS),
            "join",
            "in > a > join > Keep matches > out; people > join");

    assertThat(condition(result.step("Keep matches"))).startsWith("customer_1 IS NOT NULL");
  }

  @Test
  void trustsNoKeyThatMayInheritANumbersTrimming() {
    Step text = step("text", "SelectValues", "fields/meta/name=id", "fields/meta/type=String");
    Step[] steps = {
      text,
      with(csv("in", "id:Integer"), "fields/field/trim_type=both"),
      csv("people", "id:String vip:Boolean"),
      with(sort("a", "id"), "fields/field/case_sensitive=Y"),
      with(sort("b", "id"), "fields/field/case_sensitive=Y"),
      join("join", "LEFT OUTER", "a", "b", "id")
    };

    ignores(
        RULE, start(flow("in > text > a > join > out; people > b > join", steps), FACTS), "join");
    ignores(
        RULE, start(flow("people > a > join > out; in > text > b > join", steps), FACTS), "join");
  }

  @Test
  void losesBothSortsIfOrderDoesNotMatter() {
    Outcome outcome =
        assuming(joined("LEFT OUTER", "Y"), FACTS[0], FACTS[1], "out=order-does-not-matter").plan();

    assertThat(hops(outcome.best().flow())).isEqualTo(hops("in > join > out; people > join"));
  }

  @Test
  void takesKeysThatIgnoreCaseOnceTheyAreAssertedToBeExact() {
    rewrites(
        RULE,
        start(joined("LEFT OUTER", "N"), FACTS[0], FACTS[1], "join=exact-keys"),
        "join",
        "in > a > join > out; people > join");
  }

  @Test
  void refusesWhatALookupWouldMatchOtherwise() {
    refuses(RULE, start(joined("INNER", "Y")), "join", "a key may occur twice");
    refuses(RULE, start(joined("INNER", "N"), FACTS), "join", "neither ignores case");
    ignores(RULE, start(joined("FULL OUTER", "Y"), FACTS), "join");
  }
}
