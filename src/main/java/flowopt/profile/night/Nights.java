package flowopt.profile.night;

import flowopt.BadInputException;
import flowopt.LocalPaths;
import flowopt.UserFiles;
import flowopt.profile.store.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The runs of jobs in the store. Each is a file of its own, so that a job which ends reads nothing,
 * and parallel runs lose nothing.
 */
public final class Nights {
  /** Of each job. */
  public static final int KEPT = 30;

  private static final String FOLDER = "nights";
  private static final String SUFFIX = ".night.json";

  private static final AtomicLong LAST_STAMP = new AtomicLong();

  private final Store store;
  private final Path folder;

  /** The folder is that of the whole store. */
  public Nights(Path storeFolder) {
    folder = storeFolder.resolve(FOLDER);
    store = new Store(folder, SUFFIX);
  }

  public void add(Night night) {
    String job = Store.stem(night.job.name, night.place) + "-";
    // Names sort by time, also when the clocks go back for the winter.
    long stamp = LAST_STAMP.updateAndGet(last -> Math.max(last + 1, System.currentTimeMillis()));
    store.write(folder.resolve(job + stamp + SUFFIX), night.toBytes());
    List<Path> files = files(job);
    files.subList(0, Math.max(0, files.size() - KEPT)).forEach(UserFiles::discard);
  }

  /** Those of the job in that place, the oldest first. */
  public List<Night> of(String jobName, String place) {
    return read(files(Store.stem(jobName, place) + "-"));
  }

  /** Those of the one job of that name, wherever it ran. For a store copied from a server. */
  public List<Night> named(String jobName) {
    List<Night> nights = read(files(Store.label(jobName) + "-"));
    nights.removeIf(night -> !night.job.name.equals(jobName));
    Set<String> places = new TreeSet<>();
    nights.forEach(night -> places.add(String.valueOf(night.place)));
    if (places.size() > 1) {
      throw new BadInputException(
          folder + ": has runs of several jobs of that name, " + places + "; name one run's file");
    }
    return nights;
  }

  /** The run in that file, after the earlier ones of its job that lie beside it. */
  public static List<Night> upTo(Path file) {
    Night last =
        Night.parse(file.toString(), UserFiles.read(file))
            .orElseThrow(
                () ->
                    new BadInputException(
                        file + ": holds no run of a job; name the store or a " + SUFFIX + " file"));
    Path own = file.toAbsolutePath();
    List<Path> earlier =
        files(own.resolveSibling(""), Store.stem(last.job.name, String.valueOf(last.place)) + "-");
    earlier.removeIf(other -> other.compareTo(own) >= 0);
    List<Night> nights = read(earlier);
    nights.add(last);
    return nights;
  }

  private List<Path> files(String prefix) {
    return files(folder, prefix);
  }

  private static List<Path> files(Path folder, String prefix) {
    List<Path> files = LocalPaths.list(folder);
    files.removeIf(
        file -> {
          String name = String.valueOf(file.getFileName());
          return !name.startsWith(prefix) || !name.endsWith(SUFFIX);
        });
    return files;
  }

  private static List<Night> read(List<Path> files) {
    List<Night> nights = new ArrayList<>();
    for (Path file : files) {
      Night.parse(file.toString(), UserFiles.read(file)).ifPresent(nights::add);
    }
    return nights;
  }
}
