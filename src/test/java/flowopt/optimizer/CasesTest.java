package flowopt.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Topology;
import flowopt.ktr.Flow;
import flowopt.testing.Case;
import flowopt.testing.Sketch;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CasesTest {
  @ParameterizedTest
  @MethodSource("flowopt.testing.Case#gains")
  void aGainMakesItsMove(Case gain) {
    assertThat(precedes(Flow.read(gain.file()), gain)).isFalse();
    assertThat(precedes(gain.optimized(), gain)).isTrue();
  }

  @ParameterizedTest
  @MethodSource("flowopt.testing.Case#all")
  void aResultStaysAsItIs(Case example) {
    Flow result = example.optimized();
    assertThat(Sketch.optimized(result).toBytes()).isEqualTo(result.toBytes());
  }

  /** A filter that is cut or copied hands its name on with a suffix. */
  private static boolean precedes(Flow flow, Case gain) {
    return Topology.upstream(flow, flow.step(gain.passed())).stream()
        .anyMatch(step -> step.name().startsWith(gain.mover()));
  }
}
