package flowopt.steps.aggregate;

import static flowopt.steps.Described.facts;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.shapeOf;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Rows;
import org.junit.jupiter.api.Test;

class AnalyticQueryTest {
  private static final String LAG = fields("aggregate=before, subject=v, type=LAG, valuefield=1");

  @Test
  void addsCopiesFromRowsThatItStillHolds() {
    var facts = facts("AnalyticQuery", "k:Date v:String:lazy", GroupByTest.KEY + LAG);

    assertThat(shapeOf(facts, "before")).hasToString(shapeOf(facts, "v").toString());
    assertThat(facts.keyed()).contains(Rows.Keyed.ADJACENT);
    assertThat(facts.sharesArrays()).isTrue();
  }

  @Test
  void withNoKeysDependsOnEveryRow() {
    assertThat(facts("AnalyticQuery", "v:Date", LAG).sequenceReason())
        .hasValue("all its rows are one group");
  }
}
