package flowopt.steps.aggregate;

import static flowopt.steps.Described.facts;
import static flowopt.steps.Described.outputOf;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.field.Column;
import org.junit.jupiter.api.Test;

class DenormaliserTest {
  @Test
  void replacesItsKeyAndValueFieldsByItsTargets() {
    String targets =
        fields(
            "field_name=v, target_name=x, target_type=Number",
            "field_name=V, target_name=y, target_type=Date, target_aggregation_type=CONCAT_COMMA");
    var facts =
        facts(
            "Denormaliser",
            "k:Date kind:String v:Integer rest:Date",
            GroupByTest.KEY + tags("key_field=kind") + targets);

    assertThat(outputOf(facts)).isEqualTo("k:Date rest:Date x:Number y:unknown");
    assertThat(facts.keys()).extracting(Column::name).containsExactly("k");
    assertThat(facts.drops()).isTrue();
  }
}
