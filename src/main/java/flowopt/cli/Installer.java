package flowopt.cli;

import flowopt.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Copies an unpacked zip into PDI's plugins folder. The copy is made aside and then renamed, so
 * Kettle never sees a part of it, and a failure leaves an older copy in place.
 */
final class Installer {
  static final String CORE_JAR = "lib/flowopt-core.jar";
  private static final String PLUGIN_JAR = "flowopt-plugin.jar";

  private final Path source;
  private final Path plugins;
  private final Path target;

  Installer(Path source, Path plugins) {
    this.source = source;
    this.plugins = plugins;
    target = plugins.resolve("flowopt");
  }

  /** Returns a line that tells the user what was done. */
  String install() {
    if (!Files.isRegularFile(source.resolve(PLUGIN_JAR))) {
      throw new BadInputException(
          source + ": was built without the plugin; build again with PDI_HOME set");
    }
    boolean upgrades = Files.exists(target, LinkOption.NOFOLLOW_LINKS);
    if (upgrades && !Files.isRegularFile(target.resolve(CORE_JAR))) {
      throw new BadInputException(target + ": exists but is no copy of flowopt; move it away");
    }
    try {
      if (upgrades && Files.isSameFile(source, target)) {
        return "This is the installed copy, " + target + ". Nothing was changed.";
      }
      if (plugins.toRealPath().startsWith(source.toRealPath())) {
        throw new BadInputException(source + ": holds the PDI folder; unpack the zip elsewhere");
      }
      copyAndSwap(upgrades);
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(
          target + ": cannot be written (" + e + "); close Spoon and check the permissions", e);
    }
    return (upgrades ? "Upgraded " : "Installed ") + target + ". Restart Spoon to load it.";
  }

  private void copyAndSwap(boolean upgrades) throws IOException {
    Path aside = Files.createTempDirectory(plugins, ".flowopt-");
    Path fresh = aside.resolve("new");
    Path old = aside.resolve("old");
    try {
      // Keeps Kettle from loading the jars in here, should this process be killed.
      Files.createFile(aside.resolve(".kettle-ignore"));
      for (Path file : tree(source)) {
        Files.copy(file, fresh.resolve(source.relativize(file)));
      }
      if (upgrades) {
        Files.move(target, old, StandardCopyOption.ATOMIC_MOVE);
      }
      Files.move(fresh, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      if (Files.exists(old, LinkOption.NOFOLLOW_LINKS) && !Files.exists(target)) {
        Files.move(old, target, StandardCopyOption.ATOMIC_MOVE);
      }
      List<Path> leftovers = tree(aside);
      Collections.reverse(leftovers);
      for (Path file : leftovers) {
        Files.delete(file);
      }
    }
  }

  /** Each folder comes before its content. Links are not followed. */
  private static List<Path> tree(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.collect(Collectors.toList());
    }
  }
}
