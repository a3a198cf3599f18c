package flowopt.steps.aggregate;

import static flowopt.steps.Described.facts;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Rows;
import flowopt.steps.StepFacts;
import org.junit.jupiter.api.Test;

class UniqueByHashTest {
  private static StepFacts unique(String settings) {
    return facts("UniqueRowsByHashSet", "a:String b:Date", settings);
  }

  @Test
  void worksByKeyOnlyIfItStoresValues() {
    assertThat(unique(fields("name=a") + tags("store_values=Y")).keyed())
        .contains(Rows.Keyed.ANYWHERE);
    assertThat(unique(fields("name=a")).sequenceReason())
        .hasValue("it compares only hash codes, so one key can hide another");
  }

  @Test
  void withNoKeysHoldsOnToWholeArrays() {
    var facts = unique(tags("store_values=Y"));

    assertThat(facts.readsAll() && facts.sharesArrays() && facts.drops()).isTrue();
  }
}
