package flowopt.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZipTest {
  private static final int JAVA_8 = 52;
  private static final int MAJOR_VERSION_OFFSET = 6;

  @TempDir static Path folder;
  private static Path home;
  private static List<Path> jars;

  /** The class-file version of each "jar!/path". */
  private static final Map<String, Integer> CLASSES = new TreeMap<>();

  @BeforeAll
  static void unpack() throws IOException {
    home = Zip.unpackInto(folder);
    jars = Zip.filesUnder(home).stream().filter(f -> f.toString().endsWith(".jar")).toList();
    for (Path jar : jars) {
      try (FileSystem content = FileSystems.newFileSystem(jar)) {
        for (Path file : Zip.filesUnder(content.getPath("/"))) {
          if (file.toString().endsWith(".class")) {
            int version = ByteBuffer.wrap(Files.readAllBytes(file)).getShort(MAJOR_VERSION_OFFSET);
            CLASSES.put(jar.getFileName() + "!" + file, version);
          }
        }
      }
    }
  }

  @Test
  void hasOneTopFolderWithTheCommandTheLicenceAndTheSamples() {
    assertThat(folder.toFile().list()).containsExactly("flowopt");
    assertThat(home.toFile().list())
        .contains("flowopt", "flowopt.bat", "version.xml", "LICENSE", "NOTICES.md", "lib");
    assertThat(home.resolve("version.xml")).content().doesNotContain("${");
    assertThat(home.resolve("sample-transformations/twitter/data/tweets.csv")).isNotEmptyFile();
    assertThat(home.resolve("sample-transformations/output")).doesNotExist();
  }

  @Test
  void holdsEveryFileThatItsPagesLinkTo() throws IOException {
    Pattern link = Pattern.compile("]\\(([\\w./-]+)[#)]");
    for (Path page : Zip.filesUnder(home)) {
      if (page.toString().endsWith(".md")) {
        assertThat(link.matcher(Files.readString(page)).results())
            .allSatisfy(found -> assertThat(page.resolveSibling(found.group(1))).exists());
      }
    }
  }

  @Test
  void holdsThePluginOutsideLibIfItWasBuilt() {
    assertThat(jars.stream().filter(jar -> jar.getParent().equals(home)))
        .isEqualTo(Zip.HAS_PLUGIN ? List.of(home.resolve("flowopt-plugin.jar")) : List.of());
  }

  @Test
  void everyClassThatJava8LoadsIsJava8Bytecode() {
    assertThat(CLASSES).containsKey("flowopt-core.jar!/flowopt/cli/Main.class");
    assertThat(CLASSES.keySet())
        .filteredOn(name -> CLASSES.get(name) > JAVA_8)
        .allMatch(name -> !name.startsWith("flowopt") && isForNewerJava(name));
  }

  @Test
  void bundlesNothingThatPdiProvides() {
    assertThat(CLASSES.keySet())
        .noneMatch(
            name ->
                name.matches(
                    ".*!/org/(pentaho|eclipse/swt|slf4j|apache/(log4j|logging|commons/vfs2))/.*"));
  }

  @Test
  void everyLibraryHasItsNotice() {
    assertThat(home.resolve("NOTICES.md"))
        .content()
        .contains(
            jars.stream()
                .map(jar -> "`" + jar.getFileName() + "`")
                .filter(name -> !name.startsWith("`flowopt"))
                .toList());
  }

  private static boolean isForNewerJava(String name) {
    return name.endsWith("!/module-info.class") || name.contains("!/META-INF/versions/");
  }
}
