package flowopt.profile.engine;

import flowopt.BadInputException;
import flowopt.CodeLocation;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An unpacked installation of Pentaho Data Integration. */
public final class Pdi {
  private final Path home;

  private Pdi(Path home) {
    this.home = home.toAbsolutePath().normalize();
  }

  /**
   * The folder of {@code --pdi}, else of PDI_HOME, else the PDI that flowopt is installed in, else
   * {@code ~/data-integration} if it is PDI.
   *
   * @throws BadInputException if a folder that the user named is not PDI
   */
  public static Optional<Pdi> locate(@Nullable Path option) {
    Path userHome = Paths.get(System.getProperty("user.home"));
    return locate(option, System.getenv("PDI_HOME"), CodeLocation.of(Pdi.class), userHome);
  }

  static Optional<Pdi> locate(
      @Nullable Path option, @Nullable String variable, Path ownJar, Path userHome) {
    if (option != null) {
      return Optional.of(named(option, "--pdi"));
    }
    if (variable != null && !variable.isEmpty()) {
      return Optional.of(named(Paths.get(variable), "PDI_HOME"));
    }
    // From plugins/flowopt/lib/flowopt-core.jar.
    Path around = ownJar.resolve("../../../..").normalize();
    return Stream.of(around, userHome.resolve("data-integration"))
        .filter(Pdi::isPdi)
        .findFirst()
        .map(Pdi::new);
  }

  /** As {@link #locate(Path)}, for commands that cannot do without. */
  public static Pdi require(@Nullable Path option) {
    return locate(option)
        .orElseThrow(
            () ->
                new BadInputException(
                    "no PDI installation found in ~/data-integration;"
                        + " name its folder with --pdi or PDI_HOME"));
  }

  public Path home() {
    return home;
  }

  private static Pdi named(Path folder, String by) {
    if (!isPdi(folder)) {
      throw new BadInputException(
          folder
              + ": is not a PDI folder (it has no lib/kettle-engine-*.jar); point "
              + by
              + " at the folder that holds pan.sh");
    }
    return new Pdi(folder);
  }

  private static boolean isPdi(Path folder) {
    try (DirectoryStream<Path> jars =
        Files.newDirectoryStream(folder.resolve("lib"), "kettle-engine*.jar")) {
      return jars.iterator().hasNext();
    } catch (IOException e) {
      return false;
    }
  }
}
