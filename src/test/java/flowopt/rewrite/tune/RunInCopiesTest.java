package flowopt.rewrite.tune;

import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Expect.rewrites;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.ORDERS;
import static flowopt.testing.Steps.copying;
import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dbLookup;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.sequence;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.rewrite.Rule;
import flowopt.testing.Steps;
import org.junit.jupiter.api.Test;

class RunInCopiesTest {
  private static final Rule RULE = new RunInCopies(2);
  private static final Step FIND = dbLookup("find", "customers", "customer", "name");

  @Test
  void copiesAWaitingStepAndLetsItsSourceDeal() {
    Flow flow = flow("in > find > out", copying(csv("in", ORDERS)), FIND);

    assertThat(refuses(RULE, start(flow), "find", "another order").release().orElseThrow())
        .hasToString("out=order-does-not-matter");
    Flow result =
        rewrites(RULE, start(flow, "out=order-does-not-matter"), "find", "in > find > out");
    assertThat(result.step("find").xml().text("copies")).isEqualTo("4");
    assertThat(result.step("in").distributes()).isTrue();
  }

  @Test
  void refusesAheadOfACounterAndBehindANamedTarget() {
    refuses(
        RULE,
        start(
            flow("in > find > count > out", FIND, sequence("count", "n")),
            "out=order-does-not-matter"),
        "find",
        "'out' would get other values in 'n'");
    refuses(
        RULE,
        start(
            flow("in > keep > find > out", filter("keep", "id <> 1", "find", ""), FIND),
            "out=order-does-not-matter"),
        "find",
        "its target steps and its hops do not match");
  }

  @Test
  void refusesTheSourceOfALookupWhoseValueIsUnused() {
    Flow flow =
        flow(
            "in > look > out; names > find > look",
            csv("names", "customer:String"),
            FIND,
            Steps.lookup("look", "find", "customer", "name"),
            Steps.file("out", "id"));

    refuses(RULE, start(flow), "find", "'look' names it as an input");
  }

  @Test
  void refusesAStepThatWritesTheNumberOfItsCopy() {
    Step info =
        Steps.step("info", "SystemInfo", "fields/field/name=n", "fields/field/type=copy of step");

    refuses(
        new RunInCopies(64),
        start(flow("in > info > out", info), "out=order-does-not-matter"),
        "info",
        "number of its copy");
  }
}
