package flowopt.profile.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PdiTest {
  @TempDir Path home;

  /** Only the name of the engine's jar is looked at. */
  static Path folderWithEngineJar(Path folder) throws IOException {
    Files.createFile(
        Files.createDirectories(folder.resolve("lib")).resolve("kettle-engine-8.3.jar"));
    return folder;
  }

  @Test
  void theOptionBeatsTheVariableWhichBeatsTheDefault() throws IOException {
    Path option = folderWithEngineJar(home.resolve("option"));
    Path variable = folderWithEngineJar(home.resolve("variable"));
    Path usual = folderWithEngineJar(home.resolve("data-integration"));

    assertThat(Pdi.locate(option, variable.toString(), home).map(Pdi::home)).contains(option);
    assertThat(Pdi.locate(null, variable.toString(), home).map(Pdi::home)).contains(variable);
    assertThat(Pdi.locate(null, "", home).map(Pdi::home)).contains(usual);
  }

  @Test
  void havingNoPdiIsNoError() {
    assertThat(Pdi.locate(null, null, home)).isEmpty();
  }

  @Test
  void aNamedFolderMustBePdi() {
    assertThatThrownBy(() -> Pdi.locate(home, null, home))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(home + ": is not a PDI folder", "--pdi");
    assertThatThrownBy(() -> Pdi.locate(null, home + "/missing", home))
        .hasMessageContaining("PDI_HOME");
  }
}
