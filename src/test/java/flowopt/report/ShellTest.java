package flowopt.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ShellTest {
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void shGetsEveryWordBackFromSeveralLines() throws Exception {
    List<String> words =
        List.of(
            "plain.ktr",
            "",
            "it's $HOME",
            "`echo x`",
            "a\\b\\",
            "say \"hi\"!",
            "*",
            "x ".repeat(60));
    List<String> parts = new ArrayList<>(List.of("printf '%s\\n'"));
    words.forEach(word -> parts.add(Shell.POSIX.quote(word)));
    List<String> command = Shell.POSIX.lines("  ", parts);

    Process sh = new ProcessBuilder("sh", "-c", String.join("\n", command)).start();

    assertThat(command).hasSizeGreaterThan(1);
    assertThat(new String(sh.getInputStream().readAllBytes(), UTF_8).lines()).isEqualTo(words);
  }

  @Test
  void windowsGetsDoubleQuotesAndNothingToExpand() {
    assertThat(Shell.WINDOWS.quote("Ann's rows=never-fails"))
        .isEqualTo("\"Ann's rows=never-fails\"");
    assertThat(Shell.WINDOWS.quote("C:\\ETL jobs\\")).isEqualTo("\"C:\\ETL jobs\\\\\"");
    assertThat(Shell.WINDOWS.quote("a \"b\" & c")).isEqualTo("\"a \"\"b\"\" & c\"");
    assertThat(Shell.WINDOWS.quote("a%PATH%%b")).isEqualTo("\"a\"^%\"PATH\"^%^%\"b\"");
  }
}
