package flowopt.profile.night;

import flowopt.BadInputException;
import flowopt.UserFiles;
import flowopt.profile.store.Store;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The runs of jobs in the store. Each is a file of its own, so that a job which ends reads nothing,
 * and parallel runs lose nothing.
 */
public final class Nights {
  /** Of each job. */
  public static final int KEPT = 30;

  private static final String FOLDER = "nights";
  private static final String SUFFIX = ".night.json";

  private final Store store;
  private final Path folder;

  /** The folder is that of the whole store. */
  public Nights(Path storeFolder) {
    folder = storeFolder.resolve(FOLDER);
    store = new Store(folder, SUFFIX);
  }

  public void add(Night night) {
    String job = Store.stem(night.job.name, night.place) + "-";
    // Names sort by time, also when the clocks go back.
    store.write(folder.resolve(job + System.currentTimeMillis() + SUFFIX), night.toBytes());
    List<File> files = files(job);
    files.subList(0, Math.max(0, files.size() - KEPT)).forEach(File::delete);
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
    List<File> earlier =
        files(own.resolveSibling(""), Store.stem(last.job.name, String.valueOf(last.place)) + "-");
    earlier.removeIf(other -> other.getName().compareTo(own.toFile().getName()) >= 0);
    List<Night> nights = read(earlier);
    nights.add(last);
    return nights;
  }

  private List<File> files(String prefix) {
    return files(folder, prefix);
  }

  private static List<File> files(Path folder, String prefix) {
    File[] found =
        folder.toFile().listFiles((in, name) -> name.startsWith(prefix) && name.endsWith(SUFFIX));
    List<File> files = new ArrayList<>(Arrays.asList(found == null ? new File[0] : found));
    Collections.sort(files);
    return files;
  }

  private static List<Night> read(List<File> files) {
    List<Night> nights = new ArrayList<>();
    for (File file : files) {
      Night.parse(file.toString(), UserFiles.read(file.toPath())).ifPresent(nights::add);
    }
    return nights;
  }
}
