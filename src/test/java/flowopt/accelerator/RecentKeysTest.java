package flowopt.accelerator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecentKeysTest {
  @Test
  void followsTheLatestKeys() {
    RecentKeys keys = new RecentKeys();
    assertThat(keys.repeat()).isFalse();

    IntStream.range(0, 100).forEach(row -> keys.add(row % 3));
    assertThat(keys.repeat()).isTrue();

    keys.add(7);
    assertThat(keys.repeat()).isFalse();

    IntStream.range(0, 32).forEach(row -> keys.add(7));
    assertThat(keys.repeat()).isTrue();
  }
}
