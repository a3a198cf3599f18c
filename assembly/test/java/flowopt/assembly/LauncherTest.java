package flowopt.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void openShell() {
    shell = new Shell(folder);
  }

  @Test
  void theZipRunsThroughLinksAndSpacesAndWritesNothingIntoItself() throws Exception {
    Path home = Zip.unpackInto(folder.resolve("with space"));
    var files = Zip.filesUnder(home);
    Files.createSymbolicLink(folder.resolve("first"), Path.of("with space/flowopt/flowopt"));
    Path link = Files.createSymbolicLink(folder.resolve("second"), folder.resolve("first"));

    Shell.Result version = shell.run(link, "--version");
    Shell.Result missing = shell.run(link, "profile", "no such.ktr");

    assertThat(version.out()).matches("flowopt \\S+\n");
    assertThat(version.err()).isEmpty();
    assertThat(missing.code()).isEqualTo(2);
    assertThat(missing.err()).startsWith("flowopt: no such.ktr: ").hasLineCount(1);
    assertThat(Zip.filesUnder(home)).isEqualTo(files);
  }

  @Test
  void aDamagedClassArchiveGoesUnnoticed() throws Exception {
    Path launcher = Zip.unpackInto(folder).resolve("flowopt");
    Shell.Result before = shell.run(launcher, "--version");
    Path archive =
        Zip.filesUnder(folder.resolve("cache")).stream()
            .filter(file -> file.endsWith("classes.jsa"))
            .findAny()
            .orElseThrow();
    Files.delete(archive);
    Files.writeString(archive, "damaged");

    assertThat(shell.run(launcher, "--version")).isEqualTo(before);
  }

  @Test
  void anInstalledCopyRunsOnTheJavaThatItsPdiBundles() throws Exception {
    Path pdi = Files.createDirectories(folder.resolve("my pdi/lib")).getParent();
    Files.createFile(pdi.resolve("lib/kettle-engine-9.jar"));
    Files.createSymbolicLink(pdi.resolve("jre"), Path.of(System.getProperty("java.home")));
    Path launcher = Zip.unpackInto(pdi.resolve("plugins")).resolve("flowopt");
    shell.environment.put("JAVA_HOME", folder.toString());

    assertThat(shell.run(launcher, "--version").out()).startsWith("flowopt ");
    shell.environment.put("PENTAHO_JAVA_HOME", folder.toString());
    assertThat(shell.run(launcher, "--version").err()).contains("Java was not found");
  }

  @Test
  void opensAFileWithAnUmlautUnderTheCLocale() throws Exception {
    Path home = Zip.unpackInto(folder);
    shell.environment.put("LC_ALL", "C");
    String script =
        "d=$(printf 'B\\303\\274ro'); mkdir $d; cp \"$1\" $d/f.ktr;"
            + " \"$0\" explain $d/f.ktr; code=$?; rm -r $d; exit $code";
    Path sample = home.resolve("sample-transformations/twitter-sentiment.ktr");

    Shell.Result result = shell.run("sh", "-c", script, home.resolve("flowopt"), sample);

    assertThat(result.code()).as(result.err()).isZero();
  }

  @Test
  void saysSoWhenThereIsNoJava() throws Exception {
    shell.environment.put("JAVA_HOME", folder.toString());

    Shell.Result result = shell.run(Zip.unpackInto(folder).resolve("flowopt"), "--version");

    assertThat(result.code()).isEqualTo(2);
    assertThat(result.err()).contains("Java was not found").hasLineCount(1);
  }

  @Test
  void aCheckoutBuildsOnlyWhenASourceOrThePdiFolderHasChanged() throws Exception {
    Path launcher = checkout("cp '" + Zip.FILE + "' assembly/target; echo \"$PDI_HOME\"");
    Path stamp = launcher.resolveSibling("target/launcher/stamp");
    Path pdi = Files.createDirectories(folder.resolve("my pdi/lib")).getParent();
    Files.createFile(pdi.resolve("lib/kettle-engine-9.jar"));

    assertThat(shell.run(launcher, "--version").err()).isEqualTo("flowopt: building ...\n");
    assertThat(shell.run(launcher, "--version").err()).isEmpty();

    Files.setLastModifiedTime(stamp, FileTime.fromMillis(0));
    assertThat(shell.run(launcher, "--version").err()).contains("building");

    assertThat(shell.run(launcher, "install", "--help", "--pdi", "my pdi").err())
        .contains("building against " + pdi.toRealPath());
    assertThat(stamp.resolveSibling("build.log")).hasContent(pdi.toRealPath().toString());
    shell.environment.put("PDI_HOME", pdi.toString());
    assertThat(shell.run(launcher, "--version").err()).isEmpty();
  }

  @Test
  void aFailedBuildShowsItsErrorsAndIsTriedAgain() throws Exception {
    Path launcher = checkout("echo '[INFO] noise'; echo '[ERROR] Main.java: bad'; exit 1");

    for (int attempt = 0; attempt < 2; attempt++) {
      Shell.Result result = shell.run(launcher, "--version");

      assertThat(result.code()).isEqualTo(1);
      assertThat(result.out()).isEmpty();
      assertThat(result.err()).contains("Main.java: bad", "build.log").doesNotContain("noise");
    }
  }

  /** A checkout whose Maven is the given shell code, since the real one is running this test. */
  private Path checkout(String maven) throws IOException {
    Path root = folder.resolve("my checkout");
    Files.createDirectories(root.resolve("assembly/target"));
    Files.createFile(root.resolve("pom.xml"));
    Path mvn = Files.createDirectories(folder.resolve("bin")).resolve("mvn");
    Files.writeString(mvn, "#!/bin/sh\n" + maven + "\n").toFile().setExecutable(true);
    shell.environment.put("PATH", mvn.getParent() + ":" + System.getenv("PATH"));
    return Files.copy(Path.of("../flowopt"), root.resolve("flowopt"));
  }
}
