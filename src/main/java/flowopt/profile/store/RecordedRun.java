package flowopt.profile.store;

import flowopt.analysis.Analysis;
import flowopt.profile.Profile;
import flowopt.profile.RealRun;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.StepRun;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The counts and times of one whole run, by step name. Its fields are stored under their names.
 *
 * <p>It leaves out the columns that the run saw. A plan that relied on them would be wrong from the
 * night on which a table changes.
 */
public final class RecordedRun {
  /** From the start of the first step to the end of the last. */
  public long wallNanos;

  /** Whether the accelerator was on, so that the times are not those of stock Kettle. */
  public boolean accelerated;

  public Map<String, Figures> steps = new LinkedHashMap<>();

  /** One step, summed over its copies. */
  public static final class Figures {
    public long written;

    /** Those of the written or rejected rows that went to a step of its choice. */
    public Map<String, Long> to = new LinkedHashMap<>();

    public long cpuNanos;

    /** CPU time and waits for a disk or a server. */
    public long busyNanos;

    public long setUpNanos;
  }

  public static RecordedRun of(RunResult result) {
    RecordedRun run = new RecordedRun();
    run.wallNanos = result.wallNanos;
    for (Map.Entry<String, StepRun> step : result.steps.entrySet()) {
      StepRun seen = step.getValue();
      Figures figures = new Figures();
      figures.written = seen.rowsWritten;
      figures.to.putAll(seen.rowsTo);
      figures.cpuNanos = seen.rowCpuNanos;
      figures.busyNanos = seen.rowWallNanos;
      figures.setUpNanos = seen.fixedNanos;
      run.steps.put(step.getKey(), figures);
    }
    return run;
  }

  /** The profile of a flow whose steps have the names and the order that they had in this run. */
  public Profile profile(Analysis analysis) {
    RunResult result = new RunResult();
    steps.forEach(
        (name, figures) -> {
          StepRun seen = result.of(name);
          seen.rowsWritten = figures.written;
          seen.rowsTo.putAll(figures.to);
          seen.rowCpuNanos = figures.cpuNanos;
          seen.rowWallNanos = figures.busyNanos;
          seen.fixedNanos = figures.setUpNanos;
        });
    return RealRun.profile(analysis, result);
  }

  /** The time that all steps spent on rows. */
  public long busyNanos() {
    long nanos = 0;
    for (Figures figures : steps.values()) {
      nanos += figures.busyNanos;
    }
    return nanos;
  }

  /** The most rows that any of the steps wrote; at least 1. */
  public long mostRowsOf(Iterable<String> names) {
    long rows = 1;
    for (String name : names) {
      Figures figures = steps.get(name);
      rows = Math.max(rows, figures == null ? 0 : figures.written);
    }
    return rows;
  }
}
