package flowopt.adaptive.join;

import java.util.Arrays;

/**
 * Decides which stream's row arrives next: the earliest, and of equals the one from the stream with
 * the lowest number. That depends on the rows alone, not on when they became available.
 */
public final class Arrivals {
  private static final int NONE = -1;

  private final long[] times;

  /** A tournament: the streams are its leaves, and each node holds the earlier of its two. */
  private final int[] winners;

  /** Every stream starts without a waiting row. */
  public Arrivals(int streams) {
    times = new long[streams];
    Arrays.fill(times, Long.MIN_VALUE);
    winners = new int[2 * streams];
    Arrays.fill(winners, NONE);
  }

  /** Notes the time of the stream's next row. Returns false, noting nothing, if it goes back. */
  public boolean offer(int stream, long time) {
    if (time < times[stream]) {
      return false;
    }
    times[stream] = time;
    replay(stream, stream);
    return true;
  }

  /** Notes that the stream has no more rows. */
  public void end(int stream) {
    replay(stream, NONE);
  }

  public boolean hasNext() {
    return winners[1] != NONE;
  }

  /** The stream whose row is due. It stays due until it offers its next row or ends. */
  public int next() {
    return winners[1];
  }

  public long time(int stream) {
    return times[stream];
  }

  private void replay(int stream, int leaf) {
    int node = times.length + stream;
    winners[node] = leaf;
    for (; node > 1; node /= 2) {
      winners[node / 2] = earlier(winners[node], winners[node ^ 1]);
    }
  }

  private int earlier(int one, int other) {
    if (one == NONE || other == NONE) {
      return Math.max(one, other);
    }
    if (times[one] == times[other]) {
      return Math.min(one, other);
    }
    return times[one] < times[other] ? one : other;
  }
}
