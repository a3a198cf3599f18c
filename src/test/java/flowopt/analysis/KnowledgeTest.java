package flowopt.analysis;

import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.step;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Variables;
import flowopt.testing.Sketch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnowledgeTest {
  private static final Flow FLOW =
      Sketch.flow("in > look > keep > out; names > look", filter("keep", "region = north"));
  private static final Knowledge PLAIN = Knowledge.of(FLOW, Map.of());

  private static Optional<String> holdOfFilter(Knowledge knowledge) {
    return Analysis.of(FLOW, knowledge).placement().hold(FLOW.step("keep")).map(Objection::reason);
  }

  @Test
  void kettlePropertiesFillVariablesForEstimatesAndSettleNone() {
    Variables variables = PLAIN.withKettleProperties(Map.of("ROWS", "7")).variables();

    assertThat(variables.expected("${ROWS}")).contains("7");
    assertThat(variables.settled("${ROWS}")).isEmpty();
  }

  @Test
  void aPropertyThatChangesHowStepsAreLoadedHoldsThem() {
    String property = "KETTLE_XML_EMPTY_TAG_YIELDS_EMPTY_VALUE";

    assertThat(holdOfFilter(PLAIN.withKettleProperties(Map.of(property, "N")))).isEmpty();
    assertThat(holdOfFilter(PLAIN.withKettleProperties(Map.of(property, "Y"))))
        .contains(property + " is set, which changes how Kettle loads steps");
  }

  @ParameterizedTest
  @CsvSource({
    "MetaInject, ${HERE}/templates/load.ktr, mappings/mapping/target_step_name, true",
    "MetaInject, ${HERE}/${TEMPLATE}, source_step, true",
    "SingleThreader, C:\\etl\\LOAD.ktr, retrieve_step, true",
    "MetaInject, ${HERE}/other.ktr, mappings/mapping/target_step_name, false"
  })
  void aStepThatAnotherFileNamesIsABarrier(
      String type, String template, String tag, boolean named, @TempDir Path folder)
      throws IOException {
    Flow caller = Sketch.flow("call", step("call", type, "filename=" + template, tag + "=Keep"));
    Files.write(folder.resolve("main.ktr"), caller.toBytes());
    Files.writeString(folder.resolve("broken.ktr"), "<<<<<<< HEAD");
    Path file = Files.createDirectory(folder.resolve("templates")).resolve("load.ktr");

    assertThat(holdOfFilter(PLAIN.withCallersOf(file)))
        .isEqualTo(
            Optional.of("'main.ktr' injects its settings or reads its rows").filter(r -> named));
  }
}
