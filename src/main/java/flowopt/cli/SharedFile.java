package flowopt.cli;

import flowopt.LocalPaths;
import flowopt.ktr.Flow;
import flowopt.ktr.Variables;
import flowopt.profile.sample.SharedSteps;
import flowopt.profile.store.KettleHome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Map;
import java.util.Optional;

/**
 * Finds kettle.properties and the shared objects file that Pan would read for a flow on this
 * machine.
 */
final class SharedFile {
  private static final String VARIABLE = "KETTLE_SHARED_OBJECTS";

  private SharedFile() {}

  /** The folder {@code .kettle}. */
  static Path kettleFolder() {
    return KettleHome.folder();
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
    return new Variables(flow, values)
        .expected(name)
        .flatMap(LocalPaths::of)
        .filter(Files::isRegularFile);
  }

  /** Those of kettle.properties; none if there is no such file. */
  static Map<String, String> properties(Path kettleFolder) {
    return KettleHome.properties(kettleFolder.resolve("kettle.properties"));
  }
}
