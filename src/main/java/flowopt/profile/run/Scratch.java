package flowopt.profile.run;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.TimeUnit;

/**
 * The child's private folder. Kettle's own spill files go there, and whichever process outlives the
 * other deletes it. If both die at once, the next flowopt does.
 */
public final class Scratch {
  /** The Kettle variable, and system property of the child, that holds the folder's path. */
  public static final String VARIABLE = "FLOWOPT_SCRATCH";

  private static final String PREFIX = "flowopt-";
  private static final String LOCK = "flowopt-child.lock";
  private static final long PATIENCE_SECONDS = 2;

  private Scratch() {}

  /** Makes a new folder, and deletes those beside it whose child has died. */
  public static Path create() throws IOException {
    Path folder = Files.createTempDirectory(PREFIX).toAbsolutePath();
    try (DirectoryStream<Path> others =
        Files.newDirectoryStream(folder.getParent(), PREFIX + "*")) {
      for (Path other : others) {
        if (isAbandoned(other, folder)) {
          delete(other.toFile());
        }
      }
    } catch (IOException e) {
      // A temporary folder need not be readable.
    }
    return folder;
  }

  /** Marks the folder as in use while the lock is kept, or until this process ends. */
  public static FileLock claim(Path folder) throws IOException {
    Path unnamed = folder.resolve(LOCK + ".new");
    FileLock lock =
        FileChannel.open(unnamed, StandardOpenOption.CREATE, StandardOpenOption.WRITE).lock();
    Files.move(unnamed, folder.resolve(LOCK));
    return lock;
  }

  private static boolean isAbandoned(Path other, Path own) {
    try {
      if (!Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
          || !Files.getOwner(other).equals(Files.getOwner(own))) {
        return false;
      }
      try (FileChannel channel = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
        return channel.tryLock() != null;
      }
    } catch (IOException | OverlappingFileLockException e) {
      return false;
    }
  }

  /**
   * Deletes until the folder is gone, since a sort may still be adding files. Gives up on a file
   * that cannot be deleted, as an open one on Windows, and keeps the mark for a later attempt.
   */
  public static void delete(File folder) {
    long deadline = Long.MAX_VALUE;
    while (folder.exists() && System.nanoTime() < deadline) {
      File[] files = folder.listFiles((parent, name) -> !name.equals(LOCK));
      boolean emptied = true;
      for (File file : files == null ? new File[0] : files) {
        emptied &= file.delete();
      }
      if (emptied) {
        new File(folder, LOCK).delete();
        folder.delete();
      }
      deadline = Math.min(deadline, System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS));
    }
  }
}
