package flowopt.profile.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildCommandTest {
  @TempDir Path home;
  @TempDir Path scratch;

  private ProcessBuilder build(Map<String, String> environment) throws IOException {
    Pdi pdi = Pdi.require(PdiTest.folderWithEngineJar(home));
    return new ChildCommand(pdi, environment).build(scratch, Path.of("plugin.jar"));
  }

  @Test
  void theClassPathIsPdisOwnWithNoneOfOurLibraries() throws IOException {
    Path launcher = Files.createDirectory(home.resolve("launcher"));
    Files.writeString(launcher.resolve("launcher.properties"), "libraries=../lib:../drivers");
    ProcessBuilder child = build(Map.of());
    List<String> command = child.command();

    assertThat(command.get(command.indexOf("-cp") + 1).split(File.pathSeparator))
        .startsWith(scratch.toString(), "plugin.jar")
        .contains(home + "/classes", home + "/lib/*", home + "/drivers/*")
        .noneMatch(entry -> entry.matches(".*(rhino|woodstox|gson).*"));
    assertThat(child.directory()).isEqualTo(home.toFile());
  }

  @Test
  void theUsersJavaOptionsApplyButAreNoArguments() throws IOException {
    String options = "-Xmx8g -XX:+UseG1GC -Djavax.net.ssl.keyStorePassword=hunter2";
    ProcessBuilder child = build(Map.of("PENTAHO_DI_JAVA_OPTIONS", options));

    assertThat(child.environment()).containsEntry("JAVA_TOOL_OPTIONS", options);
    assertThat(String.join(" ", child.command())).doesNotContain("hunter2", "-Xm", "SerialGC");
  }

  @Test
  void theStartScriptAndPentahoJavaHomeAreFollowed() throws IOException {
    Files.writeString(
        home.resolve("spoon.sh"),
        "A=\"--add-opens java.base/java.net=ALL-UNNAMED -Djava.locale.providers=COMPAT,SPI\"");

    assertThat(build(Map.of("PENTAHO_JAVA_HOME", "/jdk8")).command())
        .startsWith("/jdk8/bin/java")
        .contains("--add-opens=java.base/java.net=ALL-UNNAMED", "-Djava.locale.providers=JRE,SPI");
  }
}
