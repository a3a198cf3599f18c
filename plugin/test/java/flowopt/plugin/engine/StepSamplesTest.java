package flowopt.plugin.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import flowopt.analysis.Analysis;
import flowopt.profile.RunnableFlow;
import flowopt.profile.run.SeenColumn;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class StepSamplesTest {
  private static final int ROWS = 40;

  @TestFactory
  Stream<DynamicTest> kettleWritesTheColumnsThatAreDeclared(@TempDir Path folder)
      throws IOException {
    return StepSamples.create(RealKettle.ENGINE, folder, ROWS).entrySet().stream()
        .map(
            sample ->
                dynamicTest(sample.getKey(), () -> check(sample.getKey(), sample.getValue())));
  }

  private static void check(String id, RunnableFlow flow) {
    List<SeenColumn> seen = StepSamples.run(RealKettle.ENGINE, flow).of(StepSamples.STEP).columns;
    Analysis analysis = flow.analysis();
    Schema declared = analysis.facts(analysis.flow().step(StepSamples.STEP)).output();
    assertThat(seen).as(id).isNotEmpty();
    if (!declared.isOpen()) {
      assertThat(seen)
          .as(id)
          .zipSatisfy(
              declared.columns(),
              (actual, expected) -> {
                assertThat(actual.name()).isEqualTo(expected.name());
                assertThat(expected.type()).isIn(FieldType.named(actual.type()), FieldType.UNKNOWN);
              });
    }
  }
}
