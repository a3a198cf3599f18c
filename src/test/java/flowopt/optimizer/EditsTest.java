package flowopt.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.EveryEdit;
import flowopt.testing.Showcase;
import flowopt.testing.Sketch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EditsTest {
  private static List<String> edits(Flow from, Flow to) {
    List<String> made = new ArrayList<>();
    Edits.between(from, to).applyTo(new Transcript(made));
    return made;
  }

  @Test
  void aFlowThatWasReadAgainNeedsNoEdit() {
    assertThat(Edits.between(Showcase.sample(), Showcase.sample()).isEmpty()).isTrue();
  }

  @Test
  void aReorderMovesStepsAndHopsAndLoadsNothing() {
    assertThat(edits(Showcase.small(), Sketch.optimized(Showcase.small())))
        .containsExactlyInAnyOrder("move look", "move keep", "move names", "4 hops");
  }

  @Test
  void stepsComeAndGoBeforeAnythingNamesThem() {
    assertThat(edits(EveryEdit.before(), EveryEdit.after()))
        .startsWith("remove gone", "add log", "replace keep")
        .containsSubsequence("mark alien {pin=Y, version=1}", "move alien")
        .endsWith("errors of convert to log", "9 hops")
        .doesNotContain("replace alien", "replace convert");
  }

  @Test
  void noOtherDifferenceGoesUnreported() {
    Flow flow = EveryEdit.before();
    assertThat(edits(flow, flow.withXml(flow.xml().with("info/name", "other"))))
        .containsExactly("other info");
    assertThat(edits(flow, flow.withXml(flow.xml().with("connection/name", "db"))))
        .containsExactly("other connection");
    assertThat(
            edits(flow, flow.withXml(flow.xml().with("step_error_handling/error/is_enabled", "N"))))
        .containsExactly("other step_error_handling");
  }

  private record Transcript(List<String> lines) implements Edits.Target {
    @Override
    public void removeStep(String name) {
      lines.add("remove " + name);
    }

    @Override
    public void addStep(Step step) {
      lines.add("add " + step.name());
    }

    @Override
    public void replaceStep(Step step) {
      lines.add("replace " + step.name());
    }

    @Override
    public void moveStep(String name, int x, int y) {
      lines.add("move " + name);
    }

    @Override
    public void setMarks(String name, Map<String, String> attributes) {
      lines.add("mark " + name + " " + attributes);
    }

    @Override
    public void setErrorTarget(String source, String target) {
      lines.add("errors of " + source + " to " + target);
    }

    @Override
    public void setHops(List<Element> hops) {
      lines.add(hops.size() + " hops");
    }

    @Override
    public void changeOther(String tag) {
      lines.add("other " + tag);
    }
  }
}
