package flowopt.steps.compute;

import static flowopt.steps.Described.outputOf;
import static flowopt.steps.Described.readNames;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.steps.Described;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Shape;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class JavaScriptTest {
  private static final String MODERN = "<compatible>N</compatible>";
  private static final String OUT = field("out", "", "Number", "N");

  @Test
  void theTwitterSampleScoresEachTweetOnItsOwn() {
    var xml =
        Flow.read(Path.of("../sample-transformations/twitter-sentiment.ktr"))
            .step("Sentiment analysis")
            .xml();

    StepFacts facts =
        facts(
            "tweet_id:Integer tweet_text:String", MODERN + xml.at("jsScripts") + xml.at("fields"));

    assertThat(facts.fixedReason()).isEmpty();
    assertThat(facts.throwReason()).isEmpty();
    assertThat(facts.worksRowByRow()).isTrue();
    assertThat(readNames(facts)).containsExactly("tweet_text");
    assertThat(outputOf(facts)).isEqualTo("tweet_id:Integer tweet_text:String sentiment:Number");
  }

  @Test
  void appendsAVariableUnderItsNewName() {
    StepFacts facts = modern("a:Integer", "var x = a", field("x", "y", "Integer", "N"));

    assertThat(outputOf(facts)).isEqualTo("a:Integer y:Integer");
  }

  @Test
  void replacesAFieldFoundByEitherNameAndKeepsItsFlags() {
    StepFacts facts =
        modern(
            "amount:Integer code:String:ignores_case",
            "amount = amount * 2; var x = 'x'",
            field("amount", "other", "Number", "Y") + field("x", "code", "String", "Y"));

    assertThat(outputOf(facts)).isEqualTo("amount:Number code:String");
    assertThat(facts.touchedNames()).containsExactlyInAnyOrder("amount", "code");
    assertThat(facts.output().columns().get(1).shape().has(Shape.Trait.IGNORES_CASE)).isTrue();
  }

  @Test
  void assigningToAFieldsVariableLeavesTheFieldAlone() {
    StepFacts facts = modern("amount:Integer", "amount++; var out = amount", OUT);

    assertThat(facts.overwrites()).isFalse();
    assertThat(facts.worksRowByRow()).isTrue();
  }

  @Test
  void distrustsTheTypeOfAFieldThatKettleDoesNotConvert() {
    assertThat(outputOf(modern("b:Boolean", "var x = b", field("x", "", "Boolean", "N"))))
        .isEqualTo("b:Boolean x:unknown");
    assertThat(outputOf(modern("s:String:lazy", "s = 'x'", field("s", "", "String", "Y"))))
        .isEqualTo("s:unknown");
  }

  @Test
  void isSensitiveToEveryNameThatOccursInTheCode() {
    StepFacts facts = modern("qty:Integer", "var out = qty; // without discounts", OUT);

    assertThat(facts.isSensitiveTo("out")).isTrue();
    assertThat(facts.isSensitiveTo("count")).isTrue();
    assertThat(facts.isSensitiveTo("COUNT")).isTrue();
    assertThat(facts.isSensitiveTo("region")).isFalse();
  }

  @Test
  void convertsALazyFieldThatOnlyACommentNames() {
    StepFacts facts = modern("id:Integer:lazy qty:Integer:lazy", "var out = 1 // valid", OUT);

    assertThat(readNames(facts)).containsExactly("id");
    assertThat(facts.throwReason()).contains("'id' is converted lazily");
  }

  @Test
  void convertsTheFirstFieldWhenANameOccursInAnotherCase() {
    StepFacts facts = modern("id:Integer:lazy name:String", "var out = 1 // NAME", OUT);

    assertThat(facts.readsAll()).isTrue();
    assertThat(facts.throwReason()).hasValue("'id' is converted lazily");
  }

  @Test
  void takesFreeNamesForFieldsWhereTheColumnsAreUnknown() {
    StepFacts facts = modern("...", "var net = price - tax; var out = net * Math.PI", OUT);

    assertThat(readNames(facts)).containsExactly("price", "tax");
    assertThat(facts.worksRowByRow()).isTrue();
    assertThat(facts.throwReason()).hasValue("it is not known that 'price' exists");
  }

  @Test
  void tellsAnUnknownFieldFromARunningTotalOnlyIfTheStepReplacesIt() {
    assertThat(modern("...", "out = out * 2", OUT).sequenceReason())
        .hasValue("line 1 of its script reads 'out', which may still hold an earlier row's value");
    assertThat(modern("...", "out = out * 2", field("out", "", "Number", "Y")).sequenceReason())
        .isEmpty();
  }

  @Test
  void compatibilityModeWritesBackTheFieldsThatItNames() {
    StepFacts facts =
        facts(
            "name:String qty:Integer id:Integer",
            "<script>name.trim(); var out = qty.getInteger()</script><fields>" + OUT + "</fields>");

    assertThat(facts.isUnderstood()).isTrue();
    assertThat(facts.touchedNames()).containsExactlyInAnyOrder("name", "qty", "out");
    assertThat(facts.throwReason())
        .hasValue("line 1 of its script uses a member of 'name', which may be null");
    assertThat(facts.isSensitiveTo("region")).isTrue();
  }

  @Test
  void compatibilityModeIsNotUnderstoodAmongLazyFields() {
    assertThat(facts("id:Integer:lazy", tabs(tab(0, "var x = 1"))).fixedReason().orElseThrow())
        .contains("compatibility mode");
  }

  @Test
  void onlyTheLastScriptOfAKindRuns() {
    String scripts = tabs(tab(0, "eval('')") + tab(0, "var x = id") + tab(-1, "eval('')"));

    assertThat(facts("id:Integer", MODERN + scripts).fixedReason()).isEmpty();
  }

  @Test
  void anEndScriptStaysPutUnlessItIsEmpty() {
    assertThat(
            facts("id:Integer", MODERN + tabs(tab(0, "var y = id") + tab(2, "// nothing")))
                .fixedReason())
        .isEmpty();
    assertThat(Described.notUnderstood(facts("id:Integer", MODERN + tabs(tab(2, "var x = id")))))
        .hasValue("it has an end script, which sees what the last row left");
  }

  @Test
  void onlyAScriptThatMayReachOutsideIsATarget() {
    StepFacts peeks = modern("id:Integer", "var out = row[0]", OUT);
    StepFacts writes = modern("id:Integer", "fireToDB('db', id)", "");

    assertThat(Described.notUnderstood(peeks))
        .hasValue("line 1 of its script reads 'row', which reaches fields by position");
    assertThat(peeks.effectReason()).isEmpty();
    assertThat(writes.effectReason()).contains("line 1 of its script calls fireToDB");
    assertThat(writes.tablesWritten()).containsExactly("");
  }

  @Test
  void skippingRowsMakesItAFilterThatStaysPutIfChanceDecides() {
    String skip = "trans_Status = %s ? SKIP_TRANSFORMATION : CONTINUE_TRANSFORMATION";

    StepFacts byField = modern("id:Integer", skip.formatted("id > 5"), "");
    StepFacts byChance = modern("id:Integer", skip.formatted("Math.random() > 0.5"), "");

    assertThat(byField.drops()).isTrue();
    assertThat(byField.fixedReason()).isEmpty();
    assertThat(byChance.isVolatile()).isTrue();
    assertThat(byChance.fixedReason())
        .hasValue("which rows it skips may depend on the clock or on chance");
  }

  private static StepFacts modern(String columns, String code, String fields) {
    return facts(columns, MODERN + tabs(tab(0, code)) + "<fields>" + fields + "</fields>");
  }

  private static StepFacts facts(String columns, String settings) {
    return Described.facts("ScriptValueMod", columns, settings);
  }

  private static String tabs(String tabs) {
    return "<jsScripts>" + tabs + "</jsScripts>";
  }

  private static String tab(int kind, String code) {
    return "<jsScript><jsScript_type>%d</jsScript_type><jsScript_script>%s</jsScript_script></jsScript>"
        .formatted(kind, code);
  }

  private static String field(String name, String rename, String type, String replace) {
    return "<field><name>%s</name><rename>%s</rename><type>%s</type><replace>%s</replace></field>"
        .formatted(name, rename, type, replace);
  }
}
