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

    assertThat(Pdi.locate(option, variable.toString(), home, home).map(Pdi::home)).contains(option);
    assertThat(Pdi.locate(null, variable.toString(), home, home).map(Pdi::home)).contains(variable);
    assertThat(Pdi.locate(null, "", home, home).map(Pdi::home)).contains(usual);
  }

  @Test
  void anInstalledCopyTakesThePdiAroundItOverTheDefault() throws IOException {
    folderWithEngineJar(home.resolve("data-integration"));
    Path around = folderWithEngineJar(home.resolve("pdi 9"));
    Path jar = around.resolve("plugins/flowopt/lib/flowopt-core.jar");

    assertThat(Pdi.locate(null, null, jar, home).map(Pdi::home)).contains(around);
  }

  @Test
  void havingNoPdiIsNoError() {
    assertThat(Pdi.locate(null, null, home, home)).isEmpty();
  }

  @Test
  void aNamedFolderMustBePdi() {
    assertThatThrownBy(() -> Pdi.locate(home, null, home, home))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(home + ": is not a PDI folder", "--pdi");
    assertThatThrownBy(() -> Pdi.locate(null, home + "/missing", home, home))
        .hasMessageContaining("PDI_HOME");
  }
}
