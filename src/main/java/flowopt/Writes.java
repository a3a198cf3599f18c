package flowopt;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The files that one command writes: all of them or none. Each is replaced at once. Closing this
 * without {@link #keep}, or ending the JVM, puts the older files back.
 */
public final class Writes implements AutoCloseable {
  /** Takes a write back, or drops what was kept for that. */
  @FunctionalInterface
  public interface Ending {
    void run(boolean keep) throws IOException;
  }

  private final Deque<Ending> latestFirst = new ArrayDeque<>();
  private final Thread onShutdown = new Thread(this::end, "flowopt undo");
  private boolean kept;
  private boolean ended;

  public Writes() {
    Runtime.getRuntime().addShutdownHook(onShutdown);
  }

  /** As {@link UserFiles#write(Path, byte[], Path)}. */
  public synchronized void write(Path file, byte[] content, Path model) {
    if (ended) {
      throw new RunFailedException(file + ": was not written, since flowopt was stopped");
    }
    UserFiles.requireWritable(file);
    try {
      if (!Files.exists(file)) {
        UserFiles.write(file, content, model);
        add(keep -> discardUnless(keep, file));
        return;
      }
      Path target = file.toRealPath();
      Path older = setAside(target);
      add(
          keep -> {
            if (!keep) {
              Files.move(older, target, StandardCopyOption.ATOMIC_MOVE);
            }
            // Moving one link of a file onto another leaves both.
            Files.deleteIfExists(older);
          });
      UserFiles.write(file, content, model);
    } catch (IOException e) {
      throw UserFiles.notWritten(file, e);
    }
  }

  /** With the folders above it. */
  public synchronized void createFolder(Path folder) {
    Path parent = folder.toAbsolutePath().getParent();
    if (parent != null && !Files.isDirectory(folder)) {
      createFolder(parent);
      try {
        Files.createDirectories(folder);
      } catch (IOException e) {
        throw UserFiles.notWritten(folder, e);
      }
      add(keep -> discardUnless(keep, folder));
    }
  }

  /** For a write that the caller makes, as to a remote file. */
  public synchronized void add(Ending ending) {
    latestFirst.push(ending);
  }

  public synchronized void keep() {
    kept = true;
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(onShutdown);
    } catch (IllegalStateException e) {
      // The JVM is ending, and the hook does the rest.
      return;
    }
    end();
  }

  private synchronized void end() {
    ended = true;
    IOException failure = null;
    while (!latestFirst.isEmpty()) {
      try {
        latestFirst.pop().run(kept);
      } catch (IOException e) {
        failure = e;
      }
    }
    if (failure != null && !kept) {
      throw new BadInputException(
          "an older file could not be put back (" + failure.getMessage() + "); rename it by hand",
          failure);
    }
  }

  /** A second link needs no room on a full disk, but not every file system has links. */
  private static Path setAside(Path file) throws IOException {
    Path older = file.resolveSibling(UserFiles.temporaryName());
    try {
      return Files.createLink(older, file);
    } catch (IOException | UnsupportedOperationException e) {
      return Files.copy(file, older, StandardCopyOption.COPY_ATTRIBUTES);
    }
  }

  private static void discardUnless(boolean keep, Path file) {
    if (!keep) {
      UserFiles.discard(file);
    }
  }
}
