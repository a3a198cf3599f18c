package flowopt.steps.aggregate;

import static flowopt.steps.Described.facts;
import static flowopt.steps.Described.outputOf;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.shapeOf;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.Rows;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import org.junit.jupiter.api.Test;

class MemoryGroupByTest {
  private static StepFacts group(String columns, String kind) {
    return facts(
        "MemoryGroupBy", columns, GroupByTest.KEY + fields("aggregate=x, subject=v, type=" + kind));
  }

  @Test
  void convertsItsKeysAndScramblesItsGroups() {
    var facts = group("k:String:lazy v:Integer", "SUM");

    assertThat(outputOf(facts)).isEqualTo("k:String x:Integer");
    assertThat(shapeOf(facts, "k").has(Trait.LAZY)).isFalse();
    assertThat(facts.keyed()).contains(Rows.Keyed.ANYWHERE);
    assertThat(facts.scramblesOrder() && facts.blocks()).isTrue();
  }

  @Test
  void seesEveryColumnIfItGivesARowBack() {
    assertThat(group("k:String v:Integer", "COUNT_ALL").readsAll()).isTrue();
    assertThat(group("k:String v:Integer", "SUM").readsAll()).isFalse();
  }

  @Test
  void mislabelsAValuePickedFromALazyField() {
    assertThat(shapeOf(group("k:Date v:String:lazy", "MIN"), "x"))
        .hasToString(Shape.UNKNOWN.toString());
  }

  @Test
  void differsFromGroupByInItsAggregates() {
    assertThat(group("k:Date v:Number", "STD_DEV").throwReason())
        .hasValue("its standard deviation fails on a null");
    assertThat(Described.notUnderstood(group("k:Date v:Number", "CUM_SUM")))
        .hasValue("it has an aggregate that only Group by knows");
  }
}
