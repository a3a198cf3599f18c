package flowopt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritesTest {
  private static final byte[] NEWER = "newer".getBytes(UTF_8);

  @TempDir Path folder;

  private void writeThree(Path last) {
    try (Writes writes = new Writes()) {
      writes.write(folder.resolve("report"), NEWER, folder.resolve("report"));
      writes.createFolder(folder.resolve("a/b"));
      writes.write(folder.resolve("a/b/fresh"), NEWER, folder.resolve("report"));
      writes.write(last, NEWER, last);
      writes.keep();
    }
  }

  @Test
  void aFailureTakesBackWhatWasWrittenBefore() throws IOException {
    Path report = Files.writeString(folder.resolve("report"), "older");

    assertThatThrownBy(() -> writeThree(folder.resolve("missing/result")))
        .hasMessageContaining("folder does not exist");

    assertThat(report).hasContent("older");
    assertThat(LocalPaths.list(folder)).containsExactly(report);
  }

  @Test
  void successLeavesNothingButTheFiles() throws IOException {
    Path report = Files.writeString(folder.resolve("report"), "older");

    writeThree(folder.resolve("result"));

    assertThat(report).hasContent("newer");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("report", "a", "result");
  }
}
