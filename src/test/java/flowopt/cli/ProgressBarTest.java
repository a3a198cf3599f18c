package flowopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  private static List<String> drawn(boolean terminal) {
    StringWriter err = new StringWriter();
    try (ProgressBar bar = new ProgressBar(new PrintWriter(err), terminal)) {
      bar.report("Profiling", 0.5, "Sort");
      bar.report("Profiling", 0.25, "Filter");
      bar.report("Profiling", 0.25, "Filter");
    }
    return Arrays.stream(err.toString().split("\r"))
        .filter(line -> !line.isEmpty())
        .map(String::strip)
        .toList();
  }

  @Test
  void theBarNeverFallsBackAndEndsOnACleanLine() {
    assertThat(drawn(true))
        .containsExactly(
            "Profiling [############------------]  50% Sort",
            "Profiling [############------------]  50% Filter", "");
  }

  @Test
  void countsTheSecondsOfPlanningButNotThoseOfARun() {
    StringWriter err = new StringWriter();
    try (ProgressBar bar = new ProgressBar(new PrintWriter(err), false)) {
      IntStream.range(0, 25).forEach(second -> bar.tick());
      bar.report("Profiling", 0.1, "Sort");
      IntStream.range(0, 25).forEach(second -> bar.tick());
    }
    assertThat(err.toString().lines())
        .containsExactly("Planning, 10 s so far", "Planning, 20 s so far");
  }

  @Test
  void aLogGetsALineOnlyWhenAQuarterIsDone() {
    assertThat(drawn(false)).containsExactly("Profiling [############------------]  50% Sort");
  }
}
