package flowopt.plugin.kitchen;

import flowopt.profile.night.Night;
import flowopt.profile.night.Nights;
import flowopt.profile.night.Part;
import flowopt.profile.store.KettleHome;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Result;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.vfs.KettleVFS;
import org.pentaho.di.job.Job;
import org.pentaho.di.job.JobEntryListener;
import org.pentaho.di.job.JobListener;
import org.pentaho.di.job.JobMeta;
import org.pentaho.di.job.entries.job.JobEntryJob;
import org.pentaho.di.job.entries.trans.JobEntryTrans;
import org.pentaho.di.job.entry.JobEntryCopy;
import org.pentaho.di.job.entry.JobEntryInterface;

/** Times the entries of a job. The outermost job stores the night as it ends. It fails no run. */
final class TimedJob extends Timed implements JobEntryListener, JobListener {
  /** Null in a job that another one has called. */
  private final @Nullable Night night;

  /** For each entry that is running, the calls that its part had before. */
  private final IdentityHashMap<JobEntryInterface, Long> callsBefore = new IdentityHashMap<>();

  private boolean ended;

  private TimedJob(Clock clock, Part part, @Nullable Night night) {
    super(clock, part);
    this.night = night;
  }

  /** Call at the extension point JobStart. */
  static void start(Job job, @Nullable Timed caller) {
    if (caller == null && job.getParentJob() != null) {
      // The mode was set after the outermost job had started.
      return;
    }
    TimedJob timed;
    if (caller == null) {
      Night night =
          Night.of(
              Objects.toString(job.getJobname(), ""), LocalDateTime.now(ZoneId.systemDefault()));
      timed = new TimedJob(new Clock(), night.job, night);
      night.job.begin(0);
    } else {
      timed = new TimedJob(caller.clock, caller.called(job.getParent(), job.getJobname()), null);
    }
    job.getExtensionDataMap().put(RunHook.NIGHT, timed);
    job.addJobEntryListener(timed);
    job.addJobListener(timed);
  }

  @Override
  public void beforeExecution(Job job, JobEntryCopy copy, JobEntryInterface entry) {
    if (!copy.isStart()) {
      synchronized (clock) {
        if (!ended) {
          callsBefore.put(entry, partOf(entry).calls);
          partOf(entry).begin(clock.now());
        }
      }
    }
  }

  @Override
  public void afterExecution(
      Job job, JobEntryCopy copy, JobEntryInterface entry, @Nullable Result result) {
    synchronized (clock) {
      Long before = callsBefore.remove(entry);
      if (before != null) {
        Part own = partOf(entry);
        own.end(clock.now());
        own.failed |= result != null && result.getNrErrors() > 0 && !result.getResult();
        own.calls += own.calls == before && !runsForEachRow(entry) ? 1 : 0;
      }
    }
  }

  private static boolean runsForEachRow(JobEntryInterface entry) {
    return (entry instanceof JobEntryTrans && ((JobEntryTrans) entry).execPerRow)
        || (entry instanceof JobEntryJob && ((JobEntryJob) entry).execPerRow);
  }

  private Part partOf(JobEntryInterface entry) {
    return part.part(
        Objects.toString(entry.getName(), ""), Objects.toString(entry.getPluginId(), ""));
  }

  @Override
  public void jobStarted(Job job) {}

  @Override
  public void jobFinished(Job job) {
    synchronized (clock) {
      // Carte starts the same Job again when asked to, with its listeners.
      if (ended) {
        return;
      }
      ended = true;
      part.end(clock.now());
      if (night != null) {
        Result result = job.getResult();
        part.failed = job.isStopped() || result == null || !result.getResult();
        part.abandon(clock.now());
        clock.steps.forEach((ran, shares) -> ran.steps = shares.millis());
        store(job, night);
      }
    }
  }

  private static void store(Job job, Night night) {
    try {
      night.place = place(job.getJobMeta());
      if (RunHook.inSpoon()) {
        SpoonNights.keep(night);
        return;
      }
      new Nights(Logbooks.storeFolder(RunHook.variable(job, RunHook.STORE))).add(night);
      job.getLogChannel().logBasic("flowopt: Recorded the times of the job's entries.");
    } catch (KettleException | RuntimeException | LinkageError e) {
      job.getLogChannel().logMinimal("flowopt: This job is not recorded: " + Failures.describe(e));
    }
  }

  /** What tells the job from others of its name in the store. */
  static String place(JobMeta meta) throws KettleException {
    if (meta.getFilename() == null || meta.getRepository() != null) {
      return String.valueOf(meta.getRepositoryDirectory());
    }
    return KettleHome.plain(
        KettleVFS.getFileObject(meta.getFilename(), meta).getName().getFriendlyURI());
  }
}
