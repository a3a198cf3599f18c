package flowopt.testing;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Objection;
import flowopt.ktr.Flow;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rule;
import java.util.List;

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

  /** The rule turns the step's surroundings into these hops. Returns the result. */
  public static Flow rewrites(Rule rule, Plan plan, String step, String paths) {
    List<Attempt> attempts = rule.at(plan, plan.flow().step(step));
    Plan result =
        attempts.stream()
            .flatMap(attempt -> attempt.resultOf(rule).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    new AssertionError(
                        "refused: " + attempts.stream().map(Attempt::refusal).toList()));
    Flow written = Sketch.reread(result.flow());
    assertThat(Sketch.hops(written)).isEqualTo(Sketch.hops(paths));
    return written;
  }

  /**
   * All that the rule attempts at the step is refused, the least of it for a reason with this text.
   */
  public static Objection refuses(Rule rule, Plan plan, String step, String reason) {
    List<Attempt> attempts = rule.at(plan, plan.flow().step(step));
    assertThat(attempts)
        .isNotEmpty()
        .allSatisfy(attempt -> assertThat(attempt.refusal()).isPresent());
    Objection hold = attempts.get(attempts.size() - 1).refusal().orElseThrow().hold();
    assertThat(hold.reason()).contains(reason);
    return hold;
  }

  public static void ignores(Rule rule, Plan plan, String step) {
    assertThat(rule.at(plan, plan.flow().step(step))).isEmpty();
  }

  /** No hop changes, and one of the reasons given holds the text. */
  public static void stays(Flow flow, String reason, String... assertions) {
    assertThat(Sketch.hops(Sketch.optimized(flow, assertions))).isEqualTo(Sketch.hops(flow));
    assertThat(Sketch.reasons(flow, assertions))
        .anySatisfy(given -> assertThat(given).contains(reason));
  }
}
