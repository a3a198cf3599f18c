package flowopt.steps.combine;

import static flowopt.steps.Described.outputOf;
import static flowopt.steps.compute.Settings.shapeOf;
import static flowopt.steps.compute.Settings.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.steps.Described;
import flowopt.steps.field.Shape.Trait;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FuzzyMatchTest {
  @ParameterizedTest
  @CsvSource({
    "levenshtein, Y, a:String match:String score:Integer extra:Date",
    "jaro, Y, a:String match:String score:Number extra:Date",
    "needlemanwunsch, Y, a:String match:String score:unknown extra:Date",
    "jaro, N, a:String match:String",
    "soundex, N, a:String match:String extra:Date"
  })
  void addsVolatileFieldsThatDependOnItsAlgorithm(String algorithm, String closest, String output) {
    String settings =
        tags("from=info, lookupfield=b, mainstreamfield=a, outputmatchfield=match")
            + tags("outputvaluefield=score, closervalue=" + closest + ", algorithm=" + algorithm)
            + "<lookup><value><name>extra</name></value></lookup>";
    var facts =
        Described.step("FuzzyMatch", settings)
            .input("info", "b:String extra:Date")
            .input("in", "a:String")
            .facts();

    assertThat(outputOf(facts)).isEqualTo(output);
    assertThat(shapeOf(facts, "match").has(Trait.VOLATILE)).isTrue();
  }
}
