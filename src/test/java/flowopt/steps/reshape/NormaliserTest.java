package flowopt.steps.reshape;

import static flowopt.steps.Described.facts;
import static flowopt.steps.Described.outputOf;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.shapeOf;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Shape;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NormaliserTest {
  private static StepFacts normalise(String columns) {
    String list = fields("name=a, value=first, norm=v", "name=b, value=second, norm=v");
    return facts("Normaliser", columns, tags("typefield=kind") + list);
  }

  @Test
  void turnsFieldsIntoRows() {
    var facts = normalise("a:Integer id:Date b:Integer");

    assertThat(outputOf(facts)).isEqualTo("id:Date kind:String v:Integer");
    assertThat(facts.multiplies() && facts.worksRowByRow()).isTrue();
    assertThat(facts.throwReason()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a:String b:Integer", "a:String b:String:lazy"})
  void doesNotConvertValuesThatDiffer(String columns) {
    assertThat(shapeOf(normalise(columns), "v")).hasToString(Shape.UNKNOWN.toString());
  }

  @Test
  void refusesANewNameThatIsStillTaken() {
    assertThat(Described.notUnderstood(normalise("a:Date b:Date v:Date")))
        .hasValue("it adds a second 'v'");
  }
}
