package flowopt.steps.reshape;

import static flowopt.steps.Described.facts;
import static flowopt.steps.Described.outputOf;
import static flowopt.steps.compute.Settings.each;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Carrier;
import flowopt.steps.Described;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import flowopt.steps.field.Value;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectValuesTest {
  private static StepFacts select(String columns, String entries) {
    return facts("SelectValues", columns, "<fields>" + entries + "</fields>");
  }

  @Test
  void passesListedValuesOnWithoutReadingThem() {
    var facts = select("a:Integer:lazy b:Date c:Date", each("field", "name=B", "name=a, rename=z"));

    assertThat(outputOf(facts)).isEqualTo("b:Date z:Integer");
    assertThat(facts.output().holding(new Value("in", "a")).map(Column::name)).contains("z");
    assertThat(facts.reads()).isEmpty();
    assertThat(facts.created()).isEmpty();
    assertThat(facts.throwReason()).isEmpty();
  }

  @Test
  void aLengthOrPrecisionIsAWrite() {
    var facts =
        select(
            "a:Number b:Number",
            each("field", "name=a, length=-2", "name=b, rename=c, precision=-1"));

    assertThat(facts.created()).extracting(Column::name).containsExactly("c");
  }

  @Test
  void appliesItsTabsInTurn() {
    String entries =
        each("field", "name=c, rename=x")
            + tags("select_unspecified=Y")
            + each("remove", "name=d")
            + each("meta", "name=x, rename=y, type=Number");

    assertThat(outputOf(select("d:Date c:Integer b:Date Z:Date", entries)))
        .isEqualTo("y:Number Z:Date b:Date");
  }

  @Test
  void aListClosesAnOpenSchemaUnlessItKeepsTheRest() {
    String list = each("field", "name=a");

    assertThat(outputOf(select("...", list))).isEqualTo("a:unknown");
    assertThat(select("...", list + tags("select_unspecified=Y")).output().isOpen()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "String | type=Date | Date[EXACT] | true",
        "Integer | type=Number | Number | false",
        "Integer | type=String | String[COLLATED] | false",
        "Date | type=String, conversion_mask=qq | String[COLLATED] | true",
        "Number | type=BigNumber | BigNumber | true",
        "Date:lazy | type=Date, conversion_mask=yyyy | Date[LAZY, EXACT] | false",
        "Date:lazy | storage_type=normal | Date[EXACT] | true",
        "String:lazy | type=None, storage_type=normal | String | false",
        "String:lazy | type=Boolean, storage_type=normal | Boolean[EXACT] | true",
        "String | storage_type=binary-string | unknown[LAZY, COLLATED] | false",
        "Date:volatile | length=3 | Date[VOLATILE, EXACT] | false"
      })
  void metadataChangeIsAWriteThatThrowsOnlyIfItsConversionCan(
      String before, String change, String after, boolean canThrow) {
    var facts = select("a:" + before, each("meta", "name=a, " + change));

    assertThat(facts.created()).singleElement().extracting(Column::shape).hasToString(after);
    assertThat(facts.throwReason().isPresent()).isEqualTo(canThrow);
  }

  @Test
  void carriesAFieldAtTheEndOfItsListUnlessItUsesTheName() {
    var facts = select("a:Date", each("field", "name=a") + each("meta", "name=a, rename=b"));
    List<Column> added = Described.schema("lookup", "c:Date B:Date").columns();
    Carrier carrier = facts.carrier().orElseThrow();

    assertThat(carrier.carry(facts.step(), added.get(0)).orElseThrow().xml().all("fields/field"))
        .extracting(field -> field.text("name"))
        .containsExactly("a", "c");
    assertThat(carrier.carry(facts.step(), added.get(1))).isEmpty();
  }

  @Test
  void refusesWhatKettleFailsOnOrMixesUp() {
    assertThat(
            List.of(
                select("a:Date", ""),
                select("a:Date", each("remove", "name=b")),
                select("a:Date b:Date", each("field", "name=a", "name=b, rename=A")),
                select("a:Date", each("meta", "name=a, rename=b", "name=b"))))
        .noneMatch(StepFacts::isUnderstood);
  }

  @Test
  void anEncodingMakesALazyFieldUnknown() {
    String change = each("meta", "name=a, encoding=ISO-8859-1");
    assertThat(outputOf(select("a:String:lazy", change))).isEqualTo("a:unknown");
    assertThat(outputOf(select("a:String", change))).isEqualTo("a:String");
  }
}
