package flowopt.profile.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartScriptTest {
  @TempDir Path home;

  private StartScript on(String os, Map<String, String> environment) {
    Properties system = new Properties();
    system.putAll(Map.of("os.name", os, "os.arch", "amd64", "java.home", "/own"));
    return new StartScript(home, environment, system);
  }

  @Test
  void pentahoJavaHomeBeatsABundledJavaWhichBeatsOurOwn() throws IOException {
    assertThat(on("Linux", Map.of()).java()).isEqualTo(Path.of("/own/bin/java"));

    Path bundled = Files.createDirectories(home.resolve("jre/bin")).resolve("java");
    Files.createFile(bundled).toFile().setExecutable(true);
    assertThat(on("Linux", Map.of()).java()).isEqualTo(bundled);

    assertThat(on("Windows 11", Map.of("PENTAHO_JAVA_HOME", "\"/my jdk\"")).java())
        .isEqualTo(Path.of("/my jdk/bin/java.exe"));
  }

  @Test
  void nativeLibrariesAreLookedForWherePanLooks() throws IOException {
    assertThat(on("Linux", Map.of()).options())
        .anyMatch(option -> option.endsWith(":" + home.resolve("libswt/linux/x86_64")));
    assertThat(on("Windows 11", Map.of("HADOOP_HOME", "h")).options())
        .contains("-Djava.library.path=" + home.resolve("libswt/win64") + ";h/bin");
  }
}
