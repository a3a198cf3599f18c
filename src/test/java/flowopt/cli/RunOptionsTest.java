package flowopt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import flowopt.profile.sample.Progress;
import flowopt.profile.sample.RunSettings;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class RunOptionsTest {
  private static RunSettings settings(String arguments) {
    return CommandLine.populateCommand(new RunOptions(), arguments.split(" "))
        .settings(Progress.NONE);
  }

  @Test
  void everyOptionReachesTheSettings() {
    RunSettings settings =
        settings("--param A=x=y --param B= --sample 500 --time-limit 1.5 --run Call");

    assertThat(settings.parameters()).isEqualTo(Map.of("A", "x=y", "B", ""));
    assertThat(settings.sample()).hasValue(500);
    assertThat(settings.timeLimit()).isEqualTo(Duration.ofMillis(1500));
    assertThat(settings.allowedSteps()).containsExactly("Call");
    assertThat(settings("--sample all").sample()).hasValue(Long.MAX_VALUE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--param hunter2",
        "--param =hunter2",
        "--sample 0",
        "--sample 10k",
        "--sample 99999999999999999999",
        "--time-limit 0",
        "--time-limit NaN",
        "--time-limit 1e30"
      })
  void aBadValueNamesItsOptionAndNoPassword(String arguments) {
    assertThatThrownBy(() -> settings(arguments))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(arguments.split(" ")[0])
        .hasMessageNotContaining("hunter2");
  }
}
