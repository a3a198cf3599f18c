package flowopt.job;

import flowopt.BadInputException;
import flowopt.job.EntryTime.StepTime;
import flowopt.ktr.JobFile;
import flowopt.ktr.Names;
import flowopt.profile.night.Night;
import flowopt.profile.night.Nights;
import flowopt.profile.night.Part;
import flowopt.profile.store.KettleHome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Where the time of a job's last run went, and what has grown since its earlier runs. */
public final class JobProfile {
  /** Less than this of the job's time is not worth a sentence. */
  private static final double NOTABLE_SHARE = 0.02;

  /** Runs of one job differ by less when nothing has changed. */
  private static final double GROWN = 1.25;

  /** Each of the two stamps of a time in a log is cut to a whole second. */
  private static final long LOG_ERROR_MILLIS = 2_000;

  public final JobTree tree;
  public final Night night;

  /** The job itself. */
  public final EntryTime job;

  /** The earlier runs that succeeded, the oldest first. Others ended too early to compare. */
  public final List<Night> earlier;

  /** The log that the runs were read from; empty if they were recorded. */
  public final Optional<Path> log;

  /** The nights are the oldest first, and at least one. */
  public JobProfile(JobTree tree, List<Night> nights, Optional<Path> log) {
    this.tree = tree;
    this.log = log;
    night = nights.get(nights.size() - 1);
    earlier = new ArrayList<>(nights.subList(0, nights.size() - 1));
    earlier.removeIf(past -> past.job.failed || past.unfinished);
    List<Part> before = earlier.stream().map(past -> past.job).collect(Collectors.toList());
    job = new EntryTime(night.job, Optional.of(tree.root()), before, 0);
  }

  /** From what FLOWOPT_MODE has recorded on this machine; empty if that is nothing. */
  public static Optional<JobProfile> recorded(JobTree tree) {
    return Optional.of(nightsOf(tree, new Nights(tree.store())))
        .filter(nights -> !nights.isEmpty())
        .map(nights -> new JobProfile(tree, nights, Optional.empty()));
  }

  /** From a store that may be another machine's, or from one run's file in it. */
  public static JobProfile recorded(JobTree tree, Path store) {
    List<Night> nights;
    if (Files.isDirectory(store)) {
      Nights all = new Nights(store);
      nights = nightsOf(tree, all);
      nights = nights.isEmpty() ? all.named(tree.job().name()) : nights;
    } else {
      nights = Nights.upTo(store);
    }
    if (nights.isEmpty() || !nights.get(0).job.name.equals(tree.job().name())) {
      throw new BadInputException(
          store
              + ": holds no run of "
              + Names.quote(tree.name())
              + "; name the folder FLOWOPT_STORE");
    }
    return new JobProfile(tree, nights, Optional.empty());
  }

  /** Those of its file, or else of its place in a repository. */
  private static List<Night> nightsOf(JobTree tree, Nights store) {
    JobFile job = tree.job();
    List<Night> nights = store.of(job.name(), KettleHome.plain(KettleHome.url(tree.file())));
    return nights.isEmpty() ? store.of(job.name(), job.xml().text("directory")) : nights;
  }

  public double share(long millis) {
    return (double) millis / Math.max(1, job.part.millis);
  }

  /** The entries that took the night, the longest first. */
  public List<EntryTime> longest() {
    List<EntryTime> entries = job.workers();
    entries.removeIf(entry -> entry.depth == 0 || share(entry.part.millis) < NOTABLE_SHARE);
    entries.sort(Comparator.comparingLong(entry -> -entry.part.millis));
    return entries;
  }

  /** The steps that took the night, the busiest first. */
  public List<StepTime> busiest() {
    return job.all().stream()
        .flatMap(entry -> entry.steps().stream())
        .filter(step -> share(step.millis) >= NOTABLE_SHARE)
        .sorted(Comparator.comparingLong(step -> -step.millis))
        .collect(Collectors.toList());
  }

  /** The entries that took clearly longer than usual, or are new, by the time that they add. */
  public List<EntryTime> grown() {
    List<EntryTime> entries = longest();
    entries.removeIf(entry -> !hasGrown(entry));
    entries.sort(Comparator.comparingLong(entry -> -entry.growthMillis()));
    return entries;
  }

  public boolean hasGrown(EntryTime entry) {
    return !earlier.isEmpty()
        && entry.part.millis > GROWN * entry.usualMillis().orElse(0)
        && share(entry.growthMillis()) >= NOTABLE_SHARE
        && (!log.isPresent() || entry.growthMillis() >= LOG_ERROR_MILLIS);
  }
}
