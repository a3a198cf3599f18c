package flowopt;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Reads and writes the user's files whole, and turns every failure into one clear line. */
public final class UserFiles {
  /** Thirty times the largest transformation seen in public repositories. */
  public static final int MAX_BYTES = 32 << 20;

  private UserFiles() {}

  public static byte[] read(Path file) {
    try {
      if (Files.isDirectory(file)) {
        throw new BadInputException(file + ": is a folder; name a file");
      }
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw new BadInputException(file + ": is not a regular file; name a file");
      }
      if (Files.size(file) > MAX_BYTES) {
        throw new BadInputException(
            file + ": is larger than the limit of " + (MAX_BYTES >> 20) + " MB; split it");
      }
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be read (" + cause(e) + "); check the path", e);
    }
  }

  /** Fails now if {@link #write} would, so that no long run is wasted on it. */
  public static void requireWritable(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (Files.isDirectory(file)) {
      throw new BadInputException(file + ": is a folder; name a file to write");
    }
    if (folder == null || !Files.isDirectory(folder)) {
      throw new BadInputException(file + ": its folder does not exist; create it first");
    }
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new BadInputException(file + ": is not a regular file; name a file to write");
    }
    if (!Files.isWritable(folder) || (Files.exists(file) && !Files.isWritable(file))) {
      throw new BadInputException(file + ": is not writable; choose another place");
    }
  }

  /** Refuses to let a result take the place of a file that it is made from. */
  public static void requireDistinct(Path result, Path input) {
    try {
      if (Files.exists(result) && Files.exists(input) && Files.isSameFile(result, input)) {
        throw new BadInputException(
            result + ": is an input, which would be lost; name another file");
      }
    } catch (IOException e) {
      throw new BadInputException(
          result + ": cannot be examined (" + cause(e) + "); check the path", e);
    }
  }

  /** Replaces the file in one step: a reader sees the old bytes or the new, never a part. */
  public static void write(Path file, byte[] content) {
    write(file, content, file);
  }

  /**
   * As {@link #write(Path, byte[])}. A new file gets the permissions of {@code model}, since a copy
   * of a transformation holds its passwords.
   */
  public static void write(Path file, byte[] content, Path model) {
    requireWritable(file);
    try {
      Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
      Path draft = target.resolveSibling(temporaryName());
      try {
        try (FileChannel out =
            FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
          copyPermissions(Files.exists(target) ? target : model, draft);
          ByteBuffer rest = ByteBuffer.wrap(content);
          while (rest.hasRemaining()) {
            out.write(rest);
          }
          out.force(true);
        }
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw notWritten(file, e);
    }
  }

  /** For a file that lives for a moment beside one of the user's. */
  public static String temporaryName() {
    return ".flowopt-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
  }

  /** Deletes a file or an empty folder of flowopt's own. False if it is still there. */
  public static boolean discard(Path file) {
    try {
      Files.deleteIfExists(file);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  static BadInputException notWritten(Path file, IOException e) {
    return new BadInputException(
        file + ": cannot be written (" + cause(e) + "); choose another place", e);
  }

  private static void copyPermissions(Path from, Path to) throws IOException {
    PosixFileAttributeView source = Files.getFileAttributeView(from, PosixFileAttributeView.class);
    PosixFileAttributeView copy = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    if (source != null && copy != null && Files.exists(from)) {
      Set<PosixFilePermission> permissions = source.readAttributes().permissions();
      permissions.add(PosixFilePermission.OWNER_WRITE);
      copy.setPermissions(permissions);
    }
  }

  private static String cause(IOException e) {
    if (e instanceof NoSuchFileException) {
      return "no such file";
    }
    if (e instanceof FileAlreadyExistsException) {
      return "a file is in the way";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    return String.valueOf(
        e instanceof FileSystemException ? ((FileSystemException) e).getReason() : e.getMessage());
  }
}
