package flowopt.adaptive;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The current order of the filters, and the counts that running rows through it gives for free. */
public final class Lineup {
  /** The filter at each position. Read on every row, and changed only by {@link #change}. */
  public final int[] filters;

  /** Rows that ended at each position since the last tally. The extra last place is "passed". */
  final long[] ends;

  private final long[] recentEnds;
  private final long[] tested;
  private final long[] dropped;
  private long rows;
  private long changes;

  public Lineup(int size) {
    filters = IntStream.range(0, size).toArray();
    ends = new long[size + 1];
    recentEnds = new long[size + 1];
    tested = new long[size];
    dropped = new long[size];
  }

  public int size() {
    return filters.length;
  }

  /** A bit for each filter that a row has met when it ends at the position. */
  public long upTo(int position) {
    long met = 0;
    for (int place = 0; place <= position && place < size(); place++) {
      met |= 1L << filters[place];
    }
    return met;
  }

  public void change(int[] order) {
    if (!Arrays.equals(order, filters)) {
      takeEnds();
      System.arraycopy(order, 0, filters, 0, filters.length);
      changes++;
    }
  }

  /** Brings {@link #rows}, {@link #tested} and {@link #dropped} up to date. */
  public void tally() {
    long reached = ends[size()];
    for (int position = size() - 1; position >= 0; position--) {
      reached += ends[position];
      tested[filters[position]] += reached;
      dropped[filters[position]] += ends[position];
    }
    rows += reached;
    for (int position = 0; position <= size(); position++) {
      recentEnds[position] += ends[position];
      ends[position] = 0;
    }
  }

  /** The rows that ended at each position since this was last asked, or the order changed. */
  public long[] takeEnds() {
    tally();
    long[] taken = recentEnds.clone();
    Arrays.fill(recentEnds, 0);
    return taken;
  }

  public long rows() {
    return rows;
  }

  public long tested(int filter) {
    return tested[filter];
  }

  public long dropped(int filter) {
    return dropped[filter];
  }

  long changes() {
    return changes;
  }

  /** A bit for each of so many filters. */
  public static long all(int size) {
    return -1L >>> (Long.SIZE - size);
  }

  /** A copy of the order with one filter taken out and put back at another position. */
  public static int[] moved(int[] order, int from, int to) {
    int[] result = order.clone();
    if (from < to) {
      System.arraycopy(order, from + 1, result, from, to - from);
    } else {
      System.arraycopy(order, to, result, to + 1, from - to);
    }
    result[to] = order[from];
    return result;
  }
}
