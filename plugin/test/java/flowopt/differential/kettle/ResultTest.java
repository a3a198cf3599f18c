package flowopt.differential.kettle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ResultTest {
  private static Result wrote(String... lines) {
    return new Result("", Map.of("out", List.of(lines)), Map.of(), Trace.NONE);
  }

  @Test
  void orderCountsUnlessTheTargetIsNamed() {
    assertThat(wrote("a", "b").differenceOf(wrote("b", "a"), Set.of())).isPresent();
    assertThat(wrote("a", "b").differenceOf(wrote("b", "a"), Set.of("out"))).isEmpty();
  }

  @Test
  void onlyAnotherRunOfTheSameStepsMustHaveTheSameCounters() {
    assertThat(counted("R=1").differenceOf(counted("R=2"), Set.of())).isEmpty();
    assertThat(counted("R=1").strictDifferenceOf(counted("R=1"), Set.of())).isEmpty();
    assertThat(counted("R=1").strictDifferenceOf(counted("R=2"), Set.of())).isPresent();
  }

  private static Result counted(String counters) {
    Trace trace = new Trace(Map.of(), Map.of("step", List.of(counters)), List.of(), false);
    return new Result("", Map.of(), Map.of(), trace);
  }

  @Test
  void tiesExcuseOrderAndRounding() {
    assertThat(
            wrote("a;0.3", "b;1,0")
                .differenceBeyondTies(wrote("b;0,9999999999999999", "a;0.30000000000000004")))
        .isEmpty();
  }

  @Test
  void tiesExcuseNoOtherValueAndNoFailure() {
    assertThat(wrote("a;1", "b;2").differenceBeyondTies(wrote("a;2", "b;1"))).isPresent();
    assertThat(wrote("a;0.3").differenceBeyondTies(wrote("a;0.31"))).isPresent();
    assertThat(wrote("a", "a").differenceBeyondTies(wrote("a"))).isPresent();
    assertThat(wrote("a").differenceBeyondTies(Result.failed(Result.HANG))).contains(Result.HANG);
  }
}
