package flowopt.job;

import flowopt.LocalPaths;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Local files as Kettle names them. */
public final class Locations {
  public static final String OWN_FOLDER = Scope.OWN_FOLDER;

  /** The variables that Kettle sets to the folder of a running file. */
  public static final List<String> FOLDERS =
      Collections.unmodifiableList(
          Arrays.asList(Scope.OWN_FOLDER, Scope.JOB_FOLDER, Scope.FLOW_FOLDER));

  private Locations() {}

  /** Empty for a remote file, and for a relative path, which depends on where Kitchen starts. */
  static Optional<Path> localFile(String name) {
    return LocalPaths.of(name.trim().replace('\\', '/'))
        .filter(Path::isAbsolute)
        .map(Path::normalize);
  }
}
