package flowopt.optimizer;

import flowopt.BadInputException;
import flowopt.Writes;
import flowopt.ktr.Flow;
import flowopt.profile.sample.Progress;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plans every transformation under a folder. It keeps a summary of each, and no flow. */
public final class Scan {
  /** What became of one file. */
  public static final class Entry {
    /** Relative to the folder, with forward slashes. */
    public final String file;

    public final double workRatio;
    public final List<String> changes;
    public final List<String> hangRisks;
    private final @Nullable String error;

    private Entry(
        String file,
        double workRatio,
        List<String> changes,
        List<String> hangRisks,
        @Nullable String error) {
      this.file = file;
      this.workRatio = workRatio;
      this.changes = changes;
      this.hangRisks = hangRisks;
      this.error = error;
    }

    /** Why the file could not be read or planned. */
    public Optional<String> error() {
      return Optional.ofNullable(error);
    }
  }

  private final Path folder;
  private final @Nullable Path output;
  private final Function<Path, Optimization> open;
  private final Set<Path> files = new HashSet<>();
  private final Writes writes;
  private final AtomicInteger examined = new AtomicInteger();
  private final AtomicReference<BadInputException> failedWrite = new AtomicReference<>();

  private Scan(
      Path folder, @Nullable Path output, Function<Path, Optimization> open, Writes writes) {
    this.writes = writes;
    this.folder = folder;
    this.output = output;
    this.open = open;
  }

  /**
   * Best gain first. Files that gain are written under the output folder, if there is one.
   *
   * @throws BadInputException if one of them cannot be written
   */
  public static List<Entry> of(
      Path folder,
      @Nullable Path output,
      Function<Path, Optimization> open,
      Writes writes,
      Progress progress) {
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(
          folder + ": is not a folder; name the one that holds the .ktr files");
    }
    try {
      Path root = folder.toRealPath();
      Optional.ofNullable(output).ifPresent(writes::createFolder);
      Path target = output == null ? null : output.toRealPath();
      if (root.equals(target)) {
        throw new BadInputException(
            output + ": is the scanned folder, whose files would be lost; name another");
      }
      Scan scan = new Scan(root, target, open, writes);
      scan.list();
      return scan.examineAll(progress);
    } catch (IOException e) {
      throw new BadInputException(
          (output == null ? folder : output) + ": cannot be used as a folder; check the path", e);
    }
  }

  private void list() throws IOException {
    Files.walkFileTree(
        folder,
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
            return directory.equals(output)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (file.toString().toLowerCase(Locale.ROOT).endsWith(".ktr")) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            // Reading it fails again, and is then reported like any bad file.
            files.add(file);
            return FileVisitResult.CONTINUE;
          }
        });
  }

  /** A failed write is thrown only once every thread has stopped writing. */
  private List<Entry> examineAll(Progress progress) {
    List<Entry> entries =
        new ArrayList<>(files)
            .parallelStream()
                .filter(file -> failedWrite.get() == null)
                .map(file -> counted(examine(file), progress))
                .collect(Collectors.toCollection(ArrayList::new));
    if (failedWrite.get() != null) {
      throw failedWrite.get();
    }
    entries.sort(
        Comparator.<Entry>comparingDouble(entry -> -entry.workRatio)
            .thenComparing(entry -> entry.file));
    return entries;
  }

  private Entry counted(Entry entry, Progress progress) {
    progress.report("Scanning", examined.incrementAndGet() / (double) files.size(), entry.file);
    return entry;
  }

  private Entry examine(Path file) {
    String name =
        folder.relativize(file).toString().replace(file.getFileSystem().getSeparator(), "/");
    try {
      Response response = Pipeline.withoutRuns(open.apply(file));
      Outcome outcome = response.outcome();
      if (output != null && outcome.changesFlow()) {
        write(response.flow(), file, output.resolve(folder.relativize(file)));
      }
      return new Entry(
          name,
          outcome.workRatio(),
          outcome.moves().stream()
              .flatMap(move -> move.changes().stream())
              .map(change -> change.what())
              .collect(Collectors.toList()),
          new Explanation(outcome)
              .hangRisks().stream().map(Object::toString).collect(Collectors.toList()),
          null);
    } catch (BadInputException e) {
      return failed(name, String.valueOf(e.getMessage()).replace(file + ": ", ""));
    } catch (RuntimeException | StackOverflowError e) {
      return failed(
          name,
          "flowopt failed on it with " + e.getClass().getSimpleName() + "; report this as a fault");
    }
  }

  private void write(Flow result, Path file, Path destination) {
    try {
      if (Files.exists(destination)
          && (files.contains(destination.toRealPath()) || Files.isSameFile(destination, file))) {
        throw new BadInputException(
            destination + ": a result would replace the scanned file; name another folder");
      }
      writes.createFolder(destination.resolveSibling(""));
      writes.write(destination, result.toBytes(), file);
    } catch (IOException e) {
      failedWrite.set(new BadInputException(destination + ": cannot be examined; check it", e));
    } catch (BadInputException e) {
      failedWrite.set(e);
    }
  }

  private static Entry failed(String name, String error) {
    return new Entry(name, 1, Collections.emptyList(), Collections.emptyList(), error);
  }
}
