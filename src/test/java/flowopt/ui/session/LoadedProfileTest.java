package flowopt.ui.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.ktr.Flow;
import flowopt.ktr.FlowEditor;
import flowopt.testing.Measurements;
import flowopt.testing.Showcase;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadedProfileTest {
  @Test
  void fitsStepsThatTheEditorSpellsOtherwiseOnlyWhileTheyAreAsSaved(@TempDir Path folder)
      throws IOException {
    Flow saved = Showcase.small();
    byte[] json = new Measurements(saved).step("look", 10, 10, 1).profile().toBytes();
    Path file = Files.write(folder.resolve("p.json"), json);
    FlowEditor editor = saved.edit();
    saved.steps().forEach(step -> editor.put(Steps.with(step, "some_default=N")));
    Flow open = editor.build();

    assertThat(LoadedProfile.read(file, open, Optional.of(saved)).of(open.step("look")))
        .isPresent();
    assertThatThrownBy(() -> LoadedProfile.read(file, open, Optional.empty()))
        .hasMessageContaining("fits no step");
  }
}
