package flowopt.profile.run;

import java.io.File;

/**
 * The child's private folder. Kettle's own spill files go there, and whichever process outlives the
 * other deletes it.
 */
public final class Scratch {
  /** The Kettle variable, and system property of the child, that holds the folder's path. */
  public static final String VARIABLE = "FLOWOPT_SCRATCH";

  private Scratch() {}

  /** Deletes what it can: a file that is still open on Windows must not fail a finished run. */
  public static void delete(File folder) {
    File[] files = folder.listFiles();
    if (files != null) {
      for (File file : files) {
        file.delete();
      }
    }
    folder.delete();
  }
}
