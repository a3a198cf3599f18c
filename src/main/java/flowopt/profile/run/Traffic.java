package flowopt.profile.run;

import java.io.Serializable;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What one step asked of its database in a staged run, summed over its copies. */
public final class Traffic implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The executions of prepared queries, and those with parameters that had not come before. */
  public long queries;

  public long newKeys;

  /** The same two counts as they stood after so many main rows, in the step's first copy. */
  public final TreeMap<Long, Long> queriesByRows = new TreeMap<>();

  public final TreeMap<Long, Long> newKeysByRows = new TreeMap<>();

  /** The CPU time that the driver took for the queries of the timed rows. */
  public long driverCpuNanos;

  /** What a rehearsed step would have sent. */
  public long writes;

  public long batchedWrites;
  public long commits;
  public long otherTrips;

  /** The median time of an empty request; 0 if none was sent. */
  public long roundTripNanos;

  /** The mean time of a SELECT that finds the rows which a withheld write would change. */
  public double findNanos;

  /** Present if the plan for the step's key reads a whole table. */
  public @Nullable TableScan scan;
}
