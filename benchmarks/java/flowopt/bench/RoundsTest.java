package flowopt.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoundsTest {
  @Test
  void eachRoundStartsWithAnotherVariant() throws Exception {
    List<String> order = new ArrayList<>();

    Rounds.interleave(List.of("a", "b", "c"), 2, order::add);

    assertThat(order).containsExactly("a", "b", "c", "b", "c", "a");
  }

  @Test
  void ratiosAreTakenWithinARound() throws Exception {
    // The machine is ten times slower in the second round, which runs b first.
    Iterator<Double> seconds = List.of(2.0, 1.0, 10.0, 30.0).iterator();

    Rounds<Double> rounds = Rounds.interleave(List.of("a", "b"), 2, name -> seconds.next());

    assertThat(rounds.ratio("a", "b", x -> x).format("%.1f")).isEqualTo("2.5 (2.0 to 3.0)");
    assertThat(rounds.ratio("a", "a", x -> x).format("%.1f")).isEqualTo("1.0");
    assertThat(rounds.spread("a", x -> x)).isEqualTo(new Spread(16, 2, 30));
  }
}
