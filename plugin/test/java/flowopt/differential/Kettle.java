package flowopt.differential;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;

/**
 * Real Kettle with none of flowopt's engine around it, for several runs at once. It has a class
 * loader of its own, since flowopt's script parser is a later version of Kettle's script engine.
 */
public interface Kettle {
  /** Runs the file with the folder as its parameter OUT. It hangs if no row moves for so long. */
  Result run(Path ktr, Path out, Duration patience);

  /** The ids of all step types in this installation. */
  Set<String> stepTypes();

  /** Starts it on first use, and keeps it until the JVM ends. */
  static Kettle shared() {
    return KettleLoader.KETTLE;
  }
}
