package flowopt.plugin.engine;

import flowopt.profile.engine.ChildEngine;
import flowopt.profile.engine.Engine;
import flowopt.profile.engine.Pdi;
import flowopt.profile.sample.RunSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One child JVM for all tests. It ends with theirs. */
public final class RealKettle {
  public static final Engine ENGINE = new ChildEngine(Pdi.require(null));

  /** Tests look at counts and rows, which one pass settles. */
  public static final RunSettings ONE_PASS = RunSettings.DEFAULT.withRepeatTime(Duration.ZERO);

  private RealKettle() {}

  /** An engine on a PDI folder of links, whose launcher names one more jar. */
  static Engine withDriver(Path jar, Path folder) throws IOException {
    Path launcher = Files.createDirectories(folder.resolve("pdi/launcher"));
    for (String part : List.of("lib", "classes", "libswt", "spoon.sh")) {
      Files.createSymbolicLink(
          launcher.resolveSibling(part), Pdi.require(null).home().resolve(part));
    }
    Files.copy(jar, launcher.resolve("driver.jar"));
    Files.writeString(launcher.resolve("launcher.properties"), "libraries=../lib:.");
    return new ChildEngine(Pdi.require(launcher.getParent()));
  }

  /** Writes a file of lines that are numbered from 0. */
  static Path lines(Path file, int count, IntFunction<String> line) throws IOException {
    return Files.write(file, IntStream.range(0, count).mapToObj(line).toList());
  }
}
