package flowopt.report.diagram;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import flowopt.ktr.Flow;
import flowopt.ktr.FlowEditor;
import flowopt.optimizer.Outcome;
import flowopt.testing.Showcase;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class DiagramTest {
  private final Outcome outcome = Sketch.plan(Showcase.small());

  private static Diagram.Edge into(Diagram diagram, String from, String to) {
    return diagram.edges.stream()
        .filter(e -> e.from.cost.step.name().equals(from) && e.to.cost.step.name().equals(to))
        .findFirst()
        .orElseThrow();
  }

  private static Diagram withX(IntUnaryOperator x) {
    Flow flow = Showcase.small();
    FlowEditor editor = flow.edit();
    flow.steps().forEach(step -> editor.put(step.at(x.applyAsInt(step.x()), 0)));
    return Diagram.of(Sketch.plan(editor.build()).original());
  }

  @Test
  void highlightsTheMovedStepInBothPictures() {
    for (Diagram diagram : new Diagram[] {Diagram.before(outcome), Diagram.after(outcome)}) {
      assertThat(diagram.nodes())
          .filteredOn(node -> node.isMoved)
          .extracting(node -> node.cost.step.name())
          .containsExactly("keep");
    }
  }

  @Test
  void drawsHopsAsThickAsTheirRows() {
    assertThat(into(Diagram.before(outcome), "in", "look").width).isEqualTo(10);
    assertThat(into(Diagram.after(outcome), "keep", "look").width).isEqualTo(2);
    assertThat(into(Diagram.after(outcome), "names", "look").isSide).isTrue();
  }

  @Test
  void sharesAddUpAndEstimatesNameNoBottleneck() {
    Diagram diagram = Diagram.before(outcome);
    assertThat(diagram.nodes().stream().mapToDouble(node -> node.cost.share).sum())
        .isCloseTo(1, within(1e-9));
    assertThat(diagram.nodes()).filteredOn(node -> node.cost.isBottleneck).isEmpty();
  }

  @Test
  void aDummyForRejectsShowsTheRowsThatItGets() {
    Flow flow =
        Sketch.flow(
            "in > keep > out; keep > bin",
            Steps.with(
                Steps.filter("keep", "region = north"), "send_true_to=out", "send_false_to=bin"),
            Steps.dummy("bin"));
    Diagram diagram = Diagram.before(Sketch.plan(flow));

    double rejected = diagram.find("bin").orElseThrow().cost.rows;
    assertThat(rejected).isPositive().isEqualTo(into(diagram, "keep", "bin").rows);
    assertThat(rejected + diagram.find("out").orElseThrow().cost.rows)
        .isCloseTo(diagram.find("in").orElseThrow().cost.rows, within(1e-6));
  }

  @Test
  void narrowsTheCanvasWhileTheNamesFit() {
    Diagram diagram = Diagram.before(outcome);
    assertThat(diagram.find("look").orElseThrow().x - diagram.find("in").orElseThrow().x)
        .isBetween(100, 110);
  }

  @Test
  void spreadsStepsThatLieOnEachOther() {
    Diagram diagram = withX(x -> 0);
    assertThat(diagram.nodes())
        .allSatisfy(node -> assertThat(diagram.at(node.x, node.y)).containsSame(node));
  }

  @Test
  void ignoresAbsurdPlaces() {
    assertThat(withX(x -> Integer.MAX_VALUE - x).width()).isBetween(100, 1000);
  }
}
