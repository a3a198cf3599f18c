package flowopt.cli;

import flowopt.BadInputException;
import flowopt.UserFiles;
import flowopt.ktr.Flow;
import flowopt.ktr.Variables;
import flowopt.profile.sample.SharedSteps;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/**
 * Finds kettle.properties and the shared objects file that Pan would read for a flow on this
 * machine.
 */
final class SharedFile {
  private static final String VARIABLE = "KETTLE_SHARED_OBJECTS";

  private SharedFile() {}

  /** The folder {@code .kettle}. */
  static Path kettleFolder() {
    String home = System.getenv().getOrDefault("KETTLE_HOME", "");
    return Paths.get(home.isEmpty() ? System.getProperty("user.home") : home, ".kettle");
  }

  /** Empty if there is none, or if its name does not lead to a local file. */
  static Optional<Path> find(Flow flow, Map<String, String> parameters, Path kettleFolder) {
    Map<String, String> values = properties(kettleFolder);
    String name = flow.xml().text(SharedSteps.FILE_TAG);
    name = name.isEmpty() ? values.getOrDefault(VARIABLE, "") : name;
    if (name.isEmpty()) {
      return Optional.of(kettleFolder.resolve("shared.xml")).filter(Files::isRegularFile);
    }
    values.putAll(parameters);
    String folder = String.valueOf(Paths.get(flow.source()).toAbsolutePath().getParent());
    values.put("Internal.Entry.Current.Directory", folder);
    values.put("Internal.Transformation.Filename.Directory", folder);
    values.putIfAbsent("user.home", System.getProperty("user.home"));
    values.putIfAbsent("KETTLE_HOME", String.valueOf(kettleFolder.getParent()));
    try {
      return new Variables(flow, values)
          .expected(name)
          .map(path -> Paths.get(path.replaceFirst("^file:(//)?(/(?=\\w:))?", "")))
          .filter(Files::isRegularFile);
    } catch (InvalidPathException e) {
      // Windows takes no URL for a path.
      return Optional.empty();
    }
  }

  /** Those of kettle.properties; none if there is no such file. */
  static Map<String, String> properties(Path kettleFolder) {
    Path file = kettleFolder.resolve("kettle.properties");
    Properties properties = new Properties();
    try {
      if (Files.isRegularFile(file)) {
        properties.load(new ByteArrayInputStream(UserFiles.read(file)));
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(file + ": has a bad \\u escape; double the backslash", e);
    }
    Map<String, String> values = new HashMap<>();
    properties.stringPropertyNames().forEach(key -> values.put(key, properties.getProperty(key)));
    return values;
  }
}
