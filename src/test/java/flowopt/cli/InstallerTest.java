package flowopt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallerTest {
  @TempDir Path zip;
  @TempDir Path plugins;

  @BeforeEach
  void unpack() throws IOException {
    write(zip.resolve("flowopt-plugin.jar"), "new");
    write(zip.resolve("lib/flowopt-core.jar"), "new");
    write(plugins.resolve("other/other.jar"), "other");
  }

  @Test
  void addsOneFolderAndLeavesTheRestAlone() throws IOException {
    assertThat(install()).startsWith("Installed " + plugins.resolve("flowopt"));

    assertThat(installed())
        .containsExactly(
            "flowopt/flowopt-plugin.jar", "flowopt/lib/flowopt-core.jar", "other/other.jar");
    assertThat(plugins.toFile().list()).containsExactlyInAnyOrder("flowopt", "other");
  }

  @Test
  void anUpgradeKeepsNoJarOfTheOlderCopy() throws IOException {
    write(plugins.resolve("flowopt/lib/flowopt-core.jar"), "old");
    write(plugins.resolve("flowopt/lib/retired.jar"), "old");

    assertThat(install()).startsWith("Upgraded");

    assertThat(plugins.resolve("flowopt/lib/flowopt-core.jar")).hasContent("new");
    assertThat(installed()).hasSize(3);
  }

  @Test
  void anUpgradeReplacesALinkAndSparesWhatItPointsTo(@TempDir Path elsewhere) throws IOException {
    write(elsewhere.resolve("lib/flowopt-core.jar"), "old");
    Files.createSymbolicLink(plugins.resolve("flowopt"), elsewhere);

    install();

    assertThat(elsewhere.resolve("lib/flowopt-core.jar")).hasContent("old");
    assertThat(plugins.resolve("flowopt/lib/flowopt-core.jar")).hasContent("new");
  }

  @Test
  void aCopyThatFailsLeavesTheOlderOneInPlace() throws IOException {
    write(plugins.resolve("flowopt/lib/flowopt-core.jar"), "old");
    Files.createSymbolicLink(zip.resolve("unreadable"), zip.resolve("missing"));

    assertThatThrownBy(this::install).isInstanceOf(BadInputException.class);

    assertThat(plugins.resolve("flowopt/lib/flowopt-core.jar")).hasContent("old");
    assertThat(plugins.toFile().list()).containsExactlyInAnyOrder("flowopt", "other");
  }

  @Test
  void theInstalledCopyDoesNotReplaceItself() {
    install();

    assertThat(new Installer(plugins.resolve("flowopt"), plugins).install())
        .contains("Nothing was changed");
  }

  @Test
  void refusesToReplaceAFolderThatIsNotFlowopt() throws IOException {
    write(plugins.resolve("flowopt/notes.txt"), "mine");

    assertThatThrownBy(this::install).hasMessageContaining("is no copy of flowopt");

    assertThat(installed()).containsExactly("flowopt/notes.txt", "other/other.jar");
  }

  @Test
  void refusesAZipWithoutThePlugin() throws IOException {
    Files.delete(zip.resolve("flowopt-plugin.jar"));

    assertThatThrownBy(this::install).hasMessageContaining("was built without the plugin");
  }

  @Test
  void refusesToCopyPdiIntoItself() throws IOException {
    Path inner = Files.createDirectories(zip.resolve("data-integration/plugins"));

    assertThatThrownBy(new Installer(zip, inner)::install)
        .hasMessageContaining("holds the PDI folder");
  }

  private String install() {
    return new Installer(zip, plugins).install();
  }

  private List<String> installed() throws IOException {
    try (var files = Files.walk(plugins)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> plugins.relativize(file).toString().replace('\\', '/'))
          .sorted()
          .toList();
    }
  }

  private static void write(Path file, String content) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, content);
  }
}
