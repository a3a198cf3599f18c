package flowopt.profile.store;

import flowopt.BadInputException;
import flowopt.LocalPaths;
import flowopt.UserFiles;
import flowopt.profile.run.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * A folder with one file a transformation. A file is replaced in one step and nothing is locked, so
 * of parallel writers the last wins, and one that is killed or out of space leaves the old file.
 */
public final class Store {
  public static final int MAX_ENTRIES = 2_000;
  public static final long MAX_BYTES = 64L << 20;

  private static final String SUFFIX = ".runs.json";
  private static final String DRAFT = "\\.flowopt-[0-9a-f]+\\.tmp";
  private static final int MAX_LABEL = 40;

  /** A draft lives for milliseconds, so an older one belongs to a process that was killed. */
  private static final long ABANDONED_MILLIS = TimeUnit.MINUTES.toMillis(10);

  private final Path folder;
  private final String suffix;
  private final int maxEntries;
  private final long maxBytes;

  public Store(Path folder) {
    this(folder, SUFFIX);
  }

  /** For another kind of file, with bounds of its own. */
  public Store(Path folder, String suffix) {
    this(folder, suffix, MAX_ENTRIES, MAX_BYTES);
  }

  Store(Path folder, int maxEntries, long maxBytes) {
    this(folder, SUFFIX, maxEntries, maxBytes);
  }

  private Store(Path folder, String suffix, int maxEntries, long maxBytes) {
    this.folder = folder;
    this.suffix = suffix;
    this.maxEntries = maxEntries;
    this.maxBytes = maxBytes;
  }

  /** The label is for people who look into the folder. The identity tells entries apart. */
  public Path entry(String label, String identity) {
    return folder.resolve(stem(label, identity) + suffix);
  }

  /** An entry's name without its suffix. */
  public static String stem(String label, String identity) {
    return label(label) + "-" + Long.toHexString(Hashes.of(identity));
  }

  /** How the names of all entries with this label start. */
  public static String label(String label) {
    String plain =
        label.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", " ").trim().replace(' ', '-');
    return plain.isEmpty() ? "flow" : plain.substring(0, Math.min(plain.length(), MAX_LABEL));
  }

  public Optional<byte[]> read(Path entry) {
    return Files.exists(entry) ? Optional.of(UserFiles.read(entry)) : Optional.empty();
  }

  /** Makes room first, by deleting the entries that were written longest ago. */
  public void write(Path entry, byte[] content) {
    if (content.length > maxBytes / 4) {
      throw new BadInputException(
          entry + ": would fill over a quarter of the store; split the transformation");
    }
    try {
      createFolder(folder.toAbsolutePath());
      makeRoom(entry, content.length);
    } catch (IOException e) {
      throw new BadInputException(
          folder + ": cannot be written (" + e + "); set FLOWOPT_STORE to another folder", e);
    }
    UserFiles.write(entry, content);
  }

  /** Whoever can write a plan can change what runs, so a new folder is its owner's alone. */
  private static void createFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Path parent = folder.getParent();
      if (parent != null) {
        createFolder(parent);
      }
      Files.createDirectories(folder);
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
    }
  }

  private void makeRoom(Path entry, long needed) throws IOException {
    Map<Path, BasicFileAttributes> others = new HashMap<>();
    long abandoned = System.currentTimeMillis() - ABANDONED_MILLIS;
    for (Path file : LocalPaths.list(folder)) {
      String name = String.valueOf(file.getFileName());
      if (name.endsWith(suffix) && !file.equals(entry)) {
        attributes(file).ifPresent(found -> others.put(file, found));
      } else if (name.matches(DRAFT)
          && attributes(file)
              .filter(a -> a.lastModifiedTime().toMillis() < abandoned)
              .isPresent()) {
        Files.deleteIfExists(file);
      }
    }
    long bytes = needed + others.values().stream().mapToLong(BasicFileAttributes::size).sum();
    List<Map.Entry<Path, BasicFileAttributes>> oldestFirst = new ArrayList<>(others.entrySet());
    oldestFirst.sort(Comparator.comparing(other -> other.getValue().lastModifiedTime()));
    int left = oldestFirst.size();
    for (Map.Entry<Path, BasicFileAttributes> old : oldestFirst) {
      if (left-- >= maxEntries || bytes > maxBytes) {
        bytes -= old.getValue().size();
        Files.deleteIfExists(old.getKey());
      }
    }
  }

  /** Empty for a file that another job has just deleted. */
  private static Optional<BasicFileAttributes> attributes(Path file) throws IOException {
    try {
      return Optional.of(Files.readAttributes(file, BasicFileAttributes.class));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }
}
