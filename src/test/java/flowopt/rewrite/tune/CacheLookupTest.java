package flowopt.rewrite.tune;

import static flowopt.testing.Expect.ignores;
import static flowopt.testing.Expect.refuses;
import static flowopt.testing.Sketch.assuming;
import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.start;
import static flowopt.testing.Steps.dbLookup;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Offer;
import flowopt.rewrite.Rule;
import org.junit.jupiter.api.Test;

class CacheLookupTest {
  private static final Rule RULE = new CacheLookup();
  private static final Step FIND = dbLookup("find", "customers", "customer", "name");
  private static final Flow FLOW = flow("in > find > out", FIND);

  @Test
  void isOfferedWithItsFactsAndAppliesOnceTheyAreAsserted() {
    Offer offer = new Explanation(assuming(FLOW).plan()).offers().get(0);
    Flow result =
        assuming(FLOW, "find=table-is-stable", "find=fits-in-memory").plan().best().flow();

    assertThat(offer.assertions).hasToString("[find=table-is-stable, find=fits-in-memory]");
    assertThat(offer.measured).isFalse();
    assertThat(result.step("find").xml().flag("cache")).isTrue();
    assertThat(result.step("find").xml().text("cache_size")).isEqualTo("0");
  }

  @Test
  void waitsForEachFact() {
    refuses(RULE, start(FLOW, "find=fits-in-memory"), "find", "the table of 'find' may change");
    refuses(RULE, start(FLOW, "find=table-is-stable"), "find", "may not fit");
  }

  @Test
  void leavesARangeLookupAlone() {
    ignores(RULE, start(flow("in > find > out", with(FIND, "lookup/key/condition=>="))), "find");
  }
}
