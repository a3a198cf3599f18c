package flowopt.profile;

import com.google.gson.Gson;
import flowopt.profile.run.TableScan;
import org.jspecify.annotations.Nullable;

/**
 * What a database step asks of its server in a full-size run. Counts are per main input row, and
 * times are in nanoseconds. Its fields are stored under their names.
 */
public final class DatabaseUse {
  /** The step's time on a row outside its calls to the database. */
  public double ownNanos;

  /** The time of a request that gives the server nothing to do. */
  public double roundTripNanos;

  public double queries;

  /** The time of one query, with its round trip. */
  public double queryNanos;

  /** The share of the queries that ask for a key for the first time. */
  public double newKeys = 1;

  /** Writes that would have had a round trip each. */
  public double writes;

  public double batchedWrites;

  /** The time of a SELECT that finds the rows which one write would change. */
  public double findNanos;

  public double commits;

  /** Round trips for batches and savepoints. */
  public double otherTrips;

  /** The time of a row in a recorded run, writes and all; 0 if there is none. */
  public double recordedNanos;

  /** Present if the plan for the step's key reads a whole table. */
  public @Nullable TableScan scan;

  public DatabaseUse recordedAt(double nanos) {
    Gson gson = new Gson();
    DatabaseUse copy = gson.fromJson(gson.toJsonTree(this), DatabaseUse.class);
    copy.recordedNanos = nanos;
    return copy;
  }

  public boolean hasWrites() {
    return writes + batchedWrites > 0;
  }
}
