package flowopt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.profile.store.KettleHome;
import flowopt.profile.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LocalPathsTest {
  @Test
  void aSettingMayBeAUrlOrHoldVariables() {
    assertThat(LocalPaths.of("file:///ETL - Prod/50% off/a%20b"))
        .contains(Path.of("/ETL - Prod/50% off/a b"));
    assertThat(LocalPaths.of("/a%20b")).contains(Path.of("/a%20b"));
    assertThat(KettleHome.store(Map.of("FLOWOPT_STORE", "${BASE}/runs", "BASE", "file:///my etl")))
        .isEqualTo(Path.of("/my etl/runs"));
  }

  @Test
  void aStoreThatWouldEndUpElsewhereIsRefused() {
    assertThatThrownBy(() -> KettleHome.storeAt("sftp://ann:secret@host/runs"))
        .hasMessage("FLOWOPT_STORE is not a local path; correct it");
    assertThatThrownBy(() -> KettleHome.storeAt("${BASE}/runs"))
        .hasMessageContaining("BASE, which is not set");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aStoreWithAnUmlautWorksUnderTheCLocale(@TempDir Path folder) throws Exception {
    ProcessBuilder java =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                CodeLocation.of(getClass()) + ":" + CodeLocation.of(Store.class),
                Writer.class.getName(),
                folder.toString())
            .redirectErrorStream(true);
    java.environment().put("LC_ALL", "C");
    Process process = java.start();

    assertThat(process.getInputStream()).hasContent("");
    assertThat(process.waitFor()).isZero();
    Path store = LocalPaths.list(folder).get(0);
    assertThat(store.toUri().toASCIIString()).endsWith("/B%C3%BCro/");
    assertThat(Files.readAllBytes(LocalPaths.list(store).get(0))).containsExactly(7);
  }

  static final class Writer {
    public static void main(String[] args) {
      Store store = new Store(KettleHome.storeAt(args[0] + "/Büro"));
      store.write(store.entry("a", "b"), new byte[] {7});
    }
  }
}
