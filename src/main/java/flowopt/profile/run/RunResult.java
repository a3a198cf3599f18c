package flowopt.profile.run;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a run saw. After a failure, only the failure counts. */
public final class RunResult implements Serializable {
  private static final long serialVersionUID = 1L;

  public final Map<String, StepRun> steps = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** One for each row set of each capture. */
  public final List<RowDigest> digests = new ArrayList<>();

  /** One for each hop whose ties were wanted. */
  public final List<Ties> ties = new ArrayList<>();

  /** All the time that the child spent on the request. */
  public long requestNanos;

  /** Staged: the most memory that the child may use. */
  public long heapBytes;

  /** Live: from the start of the first step to the end of the last. */
  public long wallNanos;

  /** Live: the CPU time of the step threads. */
  public long cpuNanos;

  /** The steps whose SQL may write and was not sent, with the reasons. Nothing else counts then. */
  public final Map<String, Refusal> refused = new TreeMap<>();

  public @Nullable Failure failure;

  public static RunResult failed(Failure failure) {
    RunResult result = new RunResult();
    result.failure = failure;
    return result;
  }

  /** What was seen of a step: nothing, if it did not run. */
  public StepRun of(String step) {
    return steps.computeIfAbsent(step, name -> new StepRun());
  }
}
