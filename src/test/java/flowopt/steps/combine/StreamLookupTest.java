package flowopt.steps.combine;

import static flowopt.steps.Described.outputOf;
import static flowopt.steps.Described.readNames;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.shapeOf;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.Link;
import flowopt.steps.StepFacts;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamLookupTest {
  private static StepFacts lookup(String main, String info, String settings, String... values) {
    String lists = each("key", "name=id, field=key") + each("value", values);
    return Described.step(
            "StreamLookup", tags("from=info") + tags(settings) + "<lookup>" + lists + "</lookup>")
        .input("info", info)
        .input("in", main)
        .facts();
  }

  @Test
  void readsItsKeysAndAppendsItsValues() {
    var facts =
        lookup(
            "id:Integer x:Date",
            "key:Integer a:String b:Date",
            "",
            "name=b, type=Date",
            "name=a, rename=c");

    assertThat(outputOf(facts)).isEqualTo("id:Integer x:Date b:Date c:String");
    assertThat(readNames(facts)).containsExactly("id");
    assertThat(facts.names(Link.Role.INFO, "info")).isTrue();
    assertThat(facts.worksRowByRow() && !facts.drops()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "String:lazy | String:lazy | preserve_memory=Y | false",
        "Integer | Integer:lazy | '' | false",
        "Integer | String | '' | false",
        "Integer | Integer | integer_pair=Y | false",
        "Integer | Integer | integer_pair=Y, preserve_memory=Y | true",
        "String | Integer | '' | true",
        "Integer:lazy | Integer | '' | true",
        "String | unknown | '' | true"
      })
  void canThrowOnlyIfAKeyCan(String own, String other, String settings, boolean canThrow) {
    assertThat(lookup("id:" + own, "key:" + other, settings).throwReason().isPresent())
        .isEqualTo(canThrow);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "String:exact | type=String | String[EXACT]",
        "String:exact | type=String, default=none | String[EXACT]",
        "String:exact | type=String, default= none | String",
        "String | type=String | String",
        "Integer | type=Integer | Integer[EXACT]",
        "Integer | type=String | Integer[MISDECLARED, EXACT]",
        "String:lazy | type=String | String[LAZY]",
        "String:lazy | type=String, default=x | unknown[LAZY, COLLATED]",
        "Integer | type=String, default=0 | unknown[LAZY, COLLATED]",
        "String | type=Boolean | unknown[LAZY, COLLATED]"
      })
  void aValueHasTheInfoFieldsShapeIfItsDefaultFits(String found, String value, String shape) {
    var facts = lookup("id:Date", "key:Date v:" + found, "", "name=v, " + value);

    assertThat(shapeOf(facts, "v")).hasToString(shape);
  }

  @Test
  void refusesNamesThatKettleWouldMissOrMixUp() {
    String info = "key:Date a:Date b:Date";

    assertThat(
            List.of(
                lookup("id:Date", info, "", "name=c"),
                lookup("id:Date", info, "", "name=a, rename=b", "name=b, rename=c")))
        .noneMatch(StepFacts::isUnderstood);
  }

  @Test
  void numbersAValueWhoseNameIsTaken() {
    assertThat(lookup("id:Date a:Date", "key:Date a:Date", "", "name=a").output())
        .hasToString("id, a, a_1");
  }
}
