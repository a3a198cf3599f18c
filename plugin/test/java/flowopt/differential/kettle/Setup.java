package flowopt.differential.kettle;

import java.nio.file.Path;
import java.time.Duration;

/**
 * How a file is run.
 *
 * @param data the folder for the parameter DATA
 * @param patience the run hangs if no row moves for so long
 */
public record Setup(Path data, boolean safeMode, Mode mode, Duration patience) {
  /** A row listener may keep the accelerator from a step, so some of its runs have none. */
  public enum Mode {
    /** FLOWOPT_MODE=off, with listeners on the targets. */
    STOCK,
    /** The same, and it notes the columns of each step. */
    PROFILED,
    /** FLOWOPT_MODE=auto, with listeners on the targets. */
    AUTO,
    /** FLOWOPT_MODE=auto, with no listener on a step that writes a file. */
    AUTO_UNWATCHED;

    public boolean accelerates() {
      return this == AUTO || this == AUTO_UNWATCHED;
    }
  }
}
