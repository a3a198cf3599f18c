package flowopt.profile.cost;

import java.util.Arrays;

/** Which jointly counted tests the rows of a stream have passed. Immutable. */
public final class Passed {
  public static final Passed NOTHING = new Passed(new long[0]);

  private final long[] maskByTable;

  private Passed(long[] maskByTable) {
    this.maskByTable = maskByTable;
  }

  long mask(int table) {
    return table < maskByTable.length ? maskByTable[table] : 0;
  }

  Passed with(int table, long bit) {
    long[] masks = Arrays.copyOf(maskByTable, Math.max(maskByTable.length, table + 1));
    masks[table] |= bit;
    return new Passed(masks);
  }
}
