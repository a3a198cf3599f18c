package flowopt.profile.sample;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.profile.RunnableFlow;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SamplingTest {
  private static Map<String, Long> limits(RunnableFlow sketch, long sample) {
    return new Sampling(new HarmlessFlow(sketch.analysis(), RunSettings.DEFAULT)).limits(sample);
  }

  private static RunnableFlow twoSources() {
    return new RunnableFlow().csv("a", "a.csv", "id:Integer").csv("b", "b.csv", "id:Integer");
  }

  @Test
  void aLookupSideIsReadWholeEvenIfItsFilterHasADeadEnd() {
    RunnableFlow sketch =
        twoSources()
            .filter("f", "id < 5", "l", "rest")
            .step("rest", "Dummy", "")
            .lookup("l", "f", "id", "id")
            .hops("a > l", "b > f > l", "f > rest");

    assertThat(limits(sketch, 50)).isEqualTo(Map.of("a", 50L, "b", 1_000_000L));
    assertThat(limits(sketch, Long.MAX_VALUE).values()).containsOnly(Long.MAX_VALUE);
  }

  @Test
  void aSourceThatAlsoFeedsTheMainInputIsSampled() {
    RunnableFlow sketch =
        twoSources().step("d", "Dummy", "").lookup("l", "d", "id", "id").hops("a > l", "a > d > l");

    assertThat(limits(sketch, 50)).containsEntry("a", 50L);
  }

  @Test
  void onlyOneSideOfAJoinIsSampled() {
    RunnableFlow inner = twoSources().join("j", "INNER", "a", "b", "id").hops("b > j", "a > j");
    RunnableFlow right =
        twoSources().join("j", "RIGHT OUTER", "a", "b", "id").hops("a > j", "b > j");

    assertThat(limits(inner, 50)).isEqualTo(Map.of("a", 50L, "b", 300_000L));
    assertThat(limits(right, 50)).isEqualTo(Map.of("a", 300_000L, "b", 50L));
  }

  @Test
  void everyInputOfAUnionIsSampled() {
    RunnableFlow sketch = twoSources().write("out", "f").hops("a > out", "b > out");

    assertThat(limits(sketch, 50)).isEqualTo(Map.of("a", 50L, "b", 50L));
  }
}
