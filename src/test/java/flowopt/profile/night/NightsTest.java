package flowopt.profile.night;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NightsTest {
  @TempDir Path store;

  private static Night night(String place, long millis) {
    Night night = Night.of("job", LocalDateTime.of(2027, 1, 4, 2, 0));
    night.place = place;
    night.job.add(0, millis);
    return night;
  }

  private Path only() throws IOException {
    try (Stream<Path> files = Files.list(store.resolve("nights"))) {
      return files.findFirst().orElseThrow();
    }
  }

  @Test
  void theLastRunsOfEachJobAreKeptInOrder() {
    Nights nights = new Nights(store);
    nights.add(night("b", 7));
    IntStream.range(0, Nights.KEPT + 2).forEach(i -> nights.add(night("a", i)));

    assertThat(nights.of("job", "a").stream().map(night -> (int) night.job.millis))
        .containsExactlyElementsOf(IntStream.range(2, Nights.KEPT + 2).boxed().toList());
    assertThat(nights.of("job", "b")).hasSize(1);
    assertThatThrownBy(() -> nights.named("job")).hasMessageContaining("several jobs");
  }

  @Test
  void aDamagedRunIsPassedOverAndALaterVersionIsNamed() throws IOException {
    Nights nights = new Nights(store);
    nights.add(night("a", 1));
    String text = Files.readString(only());

    for (String damaged : List.of("", text.substring(0, 60), text.replace("[[0,1]]", "[null]"))) {
      Files.writeString(only(), damaged);
      assertThat(nights.of("job", "a")).isEmpty();
    }
    Files.writeString(only(), text.replace("\"version\":1", "\"version\":2"));
    assertThatThrownBy(() -> nights.of("job", "a")).hasMessageContaining("later version");
  }

  @Test
  void manyCallsKeepTheirTimeAndTheirLongestGap() {
    Part part = new Part();
    for (long i = 0; i < 1_000; i++) {
      long start = 10 * i + (i < 500 ? 0 : 60_000);
      part.add(start, start + 3);
    }

    assertThat(part.millis).isEqualTo(3_000);
    assertThat(part.spans)
        .hasSize(Part.MAX_SPANS)
        .noneMatch(span -> span[0] < 30_000 && span[1] > 30_000);
  }

  @Test
  void theColdFirstCallDoesNotStandForThoseThatWereNotWatched() {
    StepShares shares = new StepShares();
    shares.add(500_000_000, Map.of("script", 400_000_000L));
    shares.addUnwatched(1_000_000_000);
    shares.add(10_000_000, Map.of("script", 1_000_000L, "query", 8_000_000L));

    assertThat(shares.millis()).isEqualTo(Map.of("script", 501L, "query", 808L));
  }
}
