package flowopt.steps.target;

import static flowopt.steps.Described.outputOf;
import static flowopt.steps.Described.readNames;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.shapeOf;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.StepFacts;
import flowopt.steps.compute.Settings;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape.Trait;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetStepsTest {
  private static StepFacts target(String type, String settings) {
    StepFacts facts = Described.facts(type, "a:String b:String c:Integer d:Date", settings);
    assertThat(facts.effectReason())
        .get()
        .asString()
        .matches("it (writes|hands rows|calls|runs|stops) .*|its Java class can do anything");
    return facts;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TextFileOutput",
        "XMLOutput",
        "ExcelOutput",
        "TypeExitExcelWriterStep",
        "WriteToLog"
      })
  void anEmptyListMeansEveryField(String type) {
    assertThat(target(type, "").readsAll()).isTrue();
    StepFacts listed = target(type, fields("name=B"));
    assertThat(listed.readsAll()).isFalse();
    assertThat(readNames(listed)).containsExactly("b");
    assertThat(listed.reads().get(0).canBeRenamed())
        .as("a name that shows in the output")
        .isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"RowsToResult", "MappingOutput", "Abort", "SQLFileOutput", "TableOutput"})
  void wholeRowsAreSeen(String type) {
    assertThat(target(type, fields("name=a, stream_name=a")).readsAll()).isTrue();
  }

  @Test
  void textOutputMayChangeTheFormatsOfItsFields() {
    StepFacts facts =
        target("TextFileOutput", fields("name=c") + tags("fileNameInField=Y, fileNameField=a"));
    assertThat(readNames(facts)).containsExactly("a", "c");
    assertThat(facts.created()).extracting(Column::name).containsExactly("c");
  }

  @ParameterizedTest
  @CsvSource({
    "TextFileOutput, String, 3, 'unknown'",
    "TextFileOutput, String:volatile, 3, 'unknown[VOLATILE]'",
    "TextFileOutput, String, -1, String",
    "TextFileOutput, Number, 3, Number",
    "XMLOutput, String, 3, String"
  })
  void textOutputMayPadTextThatHasALength(String type, String before, int length, String after) {
    StepFacts facts = Described.facts(type, "a:" + before, fields("name=a, length=" + length));
    assertThat(facts.created()).singleElement().extracting(Column::shape).hasToString(after);
  }

  @Test
  void tableOutputNamesItsTableUnlessARowDoes() {
    String settings =
        tags("table=Sales, specify_fields=Y, tablename_field=b, return_keys=Y, return_field=id")
            + fields("column_name=x, stream_name=a");
    StepFacts facts = target("TableOutput", settings);
    assertThat(facts.tablesWritten()).containsExactly("sales");
    assertThat(readNames(facts)).containsExactly("a");
    assertThat(outputOf(facts)).endsWith("id:Integer");
    StepFacts dynamic = target("TableOutput", settings + tags("tablename_in_field=Y"));
    assertThat(dynamic.tablesWritten()).containsExactly("");
    assertThat(readNames(dynamic)).containsExactly("a", "b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"InsertUpdate", "Update", "SynchronizeAfterMerge"})
  void keyedWritersReadKeysAndValues(String type) {
    String lookup =
        tags("table=t")
            + Settings.each("key", "name=a, field=x, name2=b")
            + Settings.each("value", "name=y, rename=c", "name=d");
    StepFacts facts = target(type, "<lookup>" + lookup + "</lookup>");
    assertThat(readNames(facts)).containsExactly("a", "b", "c", "d");
    assertThat(facts.tablesWritten()).containsExactly("t");
  }

  @Test
  void bulkLoaderReadsTheFieldNotTheColumn() {
    String mapping = Settings.each("mapping", "stream_name=x, field_name=a", "stream_name=b");
    assertThat(readNames(target("PGBulkLoader", mapping))).containsExactly("a", "b");
  }

  @Test
  void scriptRunOnceWritesOnlyItsCounts() {
    String counts = tags("insert_field=ins, update_field=upd");
    assertThat(outputOf(target("ExecSQL", counts))).isEqualTo("upd:Integer ins:Integer");
    StepFacts eachRow = target("ExecSQL", counts + tags("execute_each_row=Y"));
    assertThat(outputOf(eachRow)).endsWith("d:Date upd:Integer ins:Integer");
    assertThat(eachRow.tablesWritten()).containsExactly("");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Rest", "HTTP", "HTTPPOST"})
  void webCallsAddVolatileAnswers(String type) {
    String settings = tags("urlInField=Y, urlField=a") + Settings.each("result", "code=n, name=x");
    StepFacts facts = target(type, settings);
    assertThat(readNames(facts)).containsExactly("a");
    assertThat(outputOf(facts)).endsWith("x:String n:Integer");
    assertThat(shapeOf(facts, "x").has(Trait.VOLATILE)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          Mapping => it runs another transformation
          TransExecutor => it runs another transformation
          JobExecutor => it runs a job
          MetaInject => it runs another transformation
          UserDefinedJavaClass => its Java class can do anything
          """)
  void otherCodeMayDoAnything(String type, String reason) {
    StepFacts facts = target(type, "");
    assertThat(Described.notUnderstood(facts)).hasValue(reason);
    assertThat(facts.tablesWritten()).containsExactly("");
  }

  @Test
  void rowsForACallerStayShared() {
    assertThat(target("RowsToResult", "").sharesArrays()).isTrue();
  }

  @Test
  void jsonIntoAFieldIsHarmlessButNotUnderstood() {
    StepFacts facts = Described.facts("JsonOutput", "a:String", tags("operation_type=outputvalue"));
    assertThat(facts.effectReason()).isEmpty();
    assertThat(Described.notUnderstood(facts)).hasValue("it packs blocks of rows into one");
    assertThat(target("JsonOutput", tags("operation_type=writetofile")).isUnderstood()).isTrue();
  }
}
