package flowopt.steps.source;

import static flowopt.steps.Described.outputOf;
import static flowopt.steps.Described.readNames;
import static flowopt.steps.compute.Settings.fields;
import static flowopt.steps.compute.Settings.shapeOf;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.Link;
import flowopt.steps.StepFacts;
import flowopt.steps.compute.Settings;
import flowopt.steps.field.Shape.Trait;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourceStepsTest {
  private static final String ID = fields("name=id, type=Integer");

  private static StepFacts source(String type, String settings) {
    return Described.step(type, settings).facts();
  }

  @Test
  void csvTextIsExactUnlessTrimmed() {
    String columns = fields("name=a, type=String", "name=b, type=String, trim_type=both");
    StepFacts facts = source("CsvInput", columns + tags("rownum_field=n"));
    assertThat(outputOf(facts)).isEqualTo("a:String b:String n:Integer");
    assertThat(shapeOf(facts, "a").equalMeansIdentical()).isTrue();
    assertThat(shapeOf(facts, "b").equalMeansIdentical()).isFalse();
    assertThat(facts.fixedReason()).contains("it is a source");
    assertThat(facts.effectReason()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"CsvInput", "FixedInput"})
  void lazyNumbersCanThrowWhenRead(String type) {
    assertThat(shapeOf(source(type, ID + tags("lazy_conversion=Y")), "id").readCanThrow()).isTrue();
    assertThat(shapeOf(source(type, ID), "id").readCanThrow()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"CsvInput", "TextFileInput", "ExcelInput", "GetVariable"})
  void trimTypeStaysOnTheField(String type) {
    StepFacts facts =
        source(type, fields("name=a, type=String", "name=b, type=String, trim_type=left"));
    assertThat(shapeOf(facts, "a").mayTrim()).isFalse();
    assertThat(shapeOf(facts, "b").mayTrim()).isTrue();
  }

  @Test
  void gridTextIsExactUnlessACellHoldsOnlySpaces() {
    StepFacts facts =
        source(
            "DataGrid",
            fields("name=a, type=String", "name=b, type=String")
                + "<data><line><item/><item> </item></line><line><item>x</item><item/></line></data>");
    assertThat(shapeOf(facts, "a").has(Trait.EXACT)).isTrue();
    assertThat(shapeOf(facts, "b").has(Trait.EXACT)).isFalse();
    assertThat(facts.expectedRows()).hasValue(2);
  }

  @Test
  void generatorIsNotRunIfItNeverEnds() {
    assertThat(source("RowGenerator", ID + tags("limit=70")).expectedRows()).hasValue(70);
    StepFacts endless = source("RowGenerator", ID + tags("never_ending=Y, row_time_field=now"));
    assertThat(outputOf(endless)).isEqualTo("now:Date id:Integer");
    assertThat(endless.effectReason()).hasValue("it never ends");
  }

  @Test
  void queryColumnsAreUnknownUntilAProfileSeesThem() {
    Described query = Described.step("TableInput", tags("sql=select * from t"));
    assertThat(outputOf(query.facts())).isEqualTo("...");
    assertThat(query.facts().output().mayHave(Trait.LAZY)).isFalse();
    assertThat(outputOf(query.observed("id:Integer").facts())).isEqualTo("id:Integer");
  }

  @Test
  void queryTakesItsParametersByPositionFromANamedStep() {
    StepFacts facts = Described.facts("TableInput", "k:Integer", tags("sql=select ?, lookup=in"));
    assertThat(facts.readsAll()).isTrue();
    assertThat(facts.names(Link.Role.INPUT, "in")).isTrue();
    assertThat(outputOf(facts)).isEqualTo("...");
  }

  @ParameterizedTest
  @CsvSource({
    "C:\\data\\a.csv, false",
    "file:///data/a.csv, false",
    "zip:file:///data/a.zip!/a.csv, false",
    "${Internal.Entry.Current.Directory}/a.csv, false",
    "https://example.invalid/a.csv, true",
    "zip:sftp://example.invalid/a.zip!/a.csv, true",
    "${PLACE}/${OTHER}.csv, true"
  })
  void networkFilesAreNotMeasured(String name, boolean remote) {
    for (Described step :
        List.of(
            Described.step("CsvInput", tags("filename=" + name)),
            Described.step("ExcelInput", Settings.each("file", "name=" + name)))) {
      assertThat(step.parameter("PLACE", "s3://b").facts().effectReason().isPresent())
          .isEqualTo(remote);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          TextFileInput => error_line_files_destination_directory=errors => it writes files of bad lines
          OldTextFileInput => bad_line_files_destination_directory=errors => it writes files of bad lines
          JsonInput => readurl=Y => it reads from a URL
          getXMLData => readurl=Y => it reads from a URL
          RowsFromResult => any=setting => its rows come from a caller
          MappingInput => any=setting => its rows come from a caller
          Injector => any=setting => its rows come from a caller
          """)
  void sourcesThatReachOutOrNeedACallerAreNotMeasured(String type, String setting, String reason) {
    assertThat(source(type, ID + tags(setting)).effectReason()).get().asString().contains(reason);
  }

  @Test
  void textFileAddsItsExtraFieldsInKettlesOrder() {
    String extras =
        "pathFieldName=path, shortFileFieldName=short, rownum=Y, rownum_field=n, include=N,"
            + " include_field=file, error_ignored=Y, error_count_field=errors";
    assertThat(outputOf(source("TextFileInput", ID + tags(extras))))
        .isEqualTo("id:Integer errors:Integer n:Integer short:String path:String");
  }

  @Test
  void documentInAFieldKeepsTheRestOfTheRow() {
    String settings = ID + tags("IsInFields=Y, valueField=doc, removeSourceField=Y");
    StepFacts facts = Described.facts("JsonInput", "k:String doc:String", settings);
    assertThat(outputOf(facts)).isEqualTo("k:String id:Integer");
    assertThat(readNames(facts)).containsExactly("doc");
    assertThat(facts.multiplies()).isTrue();
  }

  @Test
  void fileNamesFromRowsReplaceThoseRows() {
    String settings = ID + tags("accept_filenames=Y, accept_field=f, accept_stepname=in");
    StepFacts facts = Described.facts("TextFileInput", "f:String", settings);
    assertThat(outputOf(facts)).isEqualTo("id:Integer");
    assertThat(facts.names(Link.Role.INPUT, "in")).isTrue();
  }
}
