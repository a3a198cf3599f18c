package flowopt.testing;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;

/** What the tests of rules expect of a plan from estimates. */
public final class Expect {
  private Expect() {}

  /** The flow gets these hops, and optimizing it again changes nothing. Returns the result. */
  public static Flow becomes(Flow flow, String paths, String... assertions) {
    assertThat(Sketch.hops(flow)).isNotEqualTo(Sketch.hops(paths));
    Flow result = Sketch.optimized(flow, assertions);
    assertThat(Sketch.hops(result)).isEqualTo(Sketch.hops(paths));
    assertThat(Sketch.optimized(result).toBytes()).isEqualTo(result.toBytes());
    return result;
  }

  /** No hop changes, and one of the reasons given holds the text. */
  public static void stays(Flow flow, String reason) {
    assertThat(Sketch.hops(Sketch.optimized(flow))).isEqualTo(Sketch.hops(flow));
    assertThat(Sketch.reasons(flow)).anySatisfy(given -> assertThat(given).contains(reason));
  }
}
