package flowopt.profile.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedStepsTest {
  private static final Step KEEP = Steps.filter("keep", "region = north", "out", "");
  private static final Flow FLOW =
      Sketch.flow("in > look > keep > out; names > look; spare", KEEP, Steps.dummy("spare"));

  private final List<String> told = new ArrayList<>();

  private Analysis sharing(Step step) {
    byte[] content = Element.of("sharedobjects", step.xml()).toString().getBytes(UTF_8);
    return SharedSteps.pin(Analysis.of(FLOW), "shared.xml", content, told::add);
  }

  private static boolean changes(Analysis analysis) {
    return Optimization.of(analysis).plan().changesFlow();
  }

  @Test
  void aSharedStepAndTheStepThatItNamesArePinned() {
    assertThat(changes(sharing(Steps.with(KEEP, "name=KEEP", "empty=").at(1, 2)))).isFalse();
    assertThat(told)
        .containsExactly(
            "sketch.ktr: 'keep' is pinned, since Kettle takes it from shared.xml",
            "sketch.ktr: 'out' is pinned, since 'keep' names it and cannot be changed");
  }

  @Test
  void aCopyThatIsOutOfDateIsRefused() {
    assertThatThrownBy(() -> sharing(Steps.filter("keep", "name = secret", "out", "")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("sketch.ktr", "'keep'", "shared.xml", "save it")
        .hasMessageNotContaining("secret");
  }

  @Test
  void stepsThatDoNotRunAndAnEmptyFileChangeNothing() {
    assertThat(changes(sharing(Steps.dummy("elsewhere")))).isTrue();
    assertThat(changes(sharing(Steps.sort("spare", "id")))).isTrue();
    assertThat(changes(SharedSteps.pin(Analysis.of(FLOW), "shared.xml", new byte[0], told::add)))
        .isTrue();
    assertThat(told).isEmpty();
  }
}
