package flowopt.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import flowopt.ktr.Flow;
import flowopt.profile.measure.Rounds;
import flowopt.rewrite.Plan;
import flowopt.rewrite.tune.Tuning;
import flowopt.rewrite.tune.Tunings;
import flowopt.testing.Measurements;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class StakeTest {
  private static final Flow LOOKING =
      Sketch.flow(
          "in > look > out; names > look",
          Steps.with(Steps.lookup("look", "names", "customer", "name"), "preserve_memory=Y"));

  private static final Flow SCRIPTED =
      Sketch.flow("in > slow > out", Steps.script("slow", "var twice = id * 2;", "twice"));

  private static Stake stake(
      Flow flow, Measurements costs, String fact, Predicate<Tuning> kind, int cores) {
    Optimization base =
        Sketch.assuming(flow, fact).withProfile(costs.profile(), CostSource.MEASURED);
    Plan holder = base.original();
    List<Tuning> tunings = Tunings.all(cores).stream().filter(kind).toList();
    Bundle bundle = new Bundle(base.planner(holder, List.of()), holder, tunings);
    assertThat(bundle.members).hasSize(1);
    return new Stake(bundle, cores);
  }

  /** The lookup takes 10 microseconds a row. */
  private static Stake ofUnpacking(double rows, double sourceMicros) {
    Measurements costs =
        new Measurements(LOOKING)
            .step("in", 0, rows, sourceMicros)
            .step("names", 0, 10, 1)
            .step("look", rows, rows, 10);
    return stake(
        LOOKING,
        costs,
        "look=fits-in-memory",
        tuning -> tuning.label().contains("preserve memory"),
        1);
  }

  private static Stake ofCopies(int cores) {
    Measurements costs =
        new Measurements(SCRIPTED).step("in", 0, 1e6, 40).step("slow", 1e6, 1e6, 60);
    return stake(SCRIPTED, costs, "out=order-does-not-matter", Tuning::isAboutThreads, cores);
  }

  private static Rounds steady(double gain) {
    return new Rounds(List.of(gain, gain, gain, gain));
  }

  @Test
  void aFifthOfTheWorkExplainsAQuarterMoreSpeedAndNoMore() {
    Stake stake = ofUnpacking(1e6, 40);

    assertThat(stake.ceiling).isCloseTo(1.25, within(0.03));
    assertThat(stake.explains(steady(1.2))).isTrue();
    assertThat(stake.explains(steady(1.68))).isFalse();
  }

  @Test
  void aHundredthOfTheWorkExplainsNoGain() {
    Stake stake = ofUnpacking(1e6, 1000);

    assertThat(stake.isNil()).isTrue();
    assertThat(stake.explains(steady(1.04))).isFalse();
  }

  @Test
  void copiesGainOnlyWhatIdleCoresAllow() {
    assertThat(ofCopies(2).explains(steady(1.15))).isTrue();
    assertThat(ofCopies(2).explains(steady(1.68))).isFalse();
    assertThat(ofCopies(4).explains(steady(1.45))).isTrue();
  }

  @Test
  void aFewThousandQuickRowsAreNotWorthARun() {
    assertThat(ofUnpacking(2000, 1).isTooSmallToTime()).isTrue();
    assertThat(ofUnpacking(1e6, 1).isTooSmallToTime()).isFalse();
  }
}
