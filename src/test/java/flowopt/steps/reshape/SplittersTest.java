package flowopt.steps.reshape;

import static flowopt.steps.Described.facts;
import static flowopt.steps.Described.outputOf;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.Read;
import flowopt.steps.StepFacts;
import org.junit.jupiter.api.Test;

class SplittersTest {
  private static StepFacts toFields(String settings, String second) {
    String parts = fields("name=text, type=String", "name=rest, type=" + second);
    return facts(
        "FieldSplitter",
        "a:Date text:String z:Date",
        tags("splitfield=text") + tags(settings) + parts);
  }

  private static StepFacts toRows(String shape, String settings) {
    return facts(
        "SplitFieldToRows3", "text:" + shape, tags("splitfield=text, newfield=part, " + settings));
  }

  @Test
  void putsThePartsWhereTheFieldWas() {
    var facts = toFields("delimiter=;", "String");

    assertThat(outputOf(facts)).isEqualTo("a:Date text:String rest:String z:Date");
    assertThat(facts.throwReason()).isEmpty();
    assertThat(facts.reads()).noneMatch(Read::canBeRenamed);
  }

  @Test
  void canThrowWhenItConvertsOrHasAnEnclosure() {
    assertThat(toFields("delimiter=;", "Integer").throwReason())
        .hasValue("it converts a part of 'text' to Integer");
    assertThat(toFields("delimiter=;, enclosure='", "String").throwReason())
        .hasValue("with IDs it fails on a null, and with an enclosure on a lone delimiter");
    assertThat(Described.notUnderstood(toFields("", "String")))
        .hasValue("it needs a delimiter and a new field");
  }

  @Test
  void multipliesRowsAndNumbersThem() {
    var facts = toRows("String:lazy", "rownum=Y, rownum_field=n, resetrownumber=Y");

    assertThat(outputOf(facts)).isEqualTo("text:String part:String n:Integer");
    assertThat(facts.multiplies() && facts.worksRowByRow()).isTrue();
    assertThat(facts.throwReason()).isEmpty();
    assertThat(toRows("String", "rownum=Y, rownum_field=n").sequenceReason())
        .hasValue("it numbers all the rows that it writes");
    assertThat(toRows("Integer", "delimiter=;").throwReason())
        .hasValue("'text' is not known to be a String");
  }
}
