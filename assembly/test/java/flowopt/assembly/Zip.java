package flowopt.assembly;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The zip that this build made. */
final class Zip {
  static final Path FILE = Path.of(System.getProperty("flowopt.zip"));
  static final boolean HAS_PLUGIN = System.getProperty("flowopt.bundled").equals("flowopt-plugin");

  private Zip() {}

  /** Returns the zip's one top folder. */
  static Path unpackInto(Path folder) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(FILE)) {
      copy(zip.getPath("/"), folder);
    }
    Path home = folder.resolve("flowopt");
    home.resolve("flowopt").toFile().setExecutable(true);
    return home;
  }

  static void copy(Path from, Path to) throws IOException {
    for (Path file : filesUnder(from)) {
      Path copy = to.resolve(from.relativize(file).toString());
      Files.createDirectories(copy.getParent());
      Files.copy(file, copy);
    }
  }

  static List<Path> filesUnder(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
