package flowopt.ordering.search;

import java.util.BitSet;

/** Sets of tasks. */
public final class Bits {
  private Bits() {}

  public static int[] members(BitSet set) {
    int[] members = new int[set.cardinality()];
    int count = 0;
    for (int task = set.nextSetBit(0); task >= 0; task = set.nextSetBit(task + 1)) {
      members[count++] = task;
    }
    return members;
  }

  public static BitSet of(int[] tasks) {
    BitSet set = new BitSet();
    for (int task : tasks) {
      set.set(task);
    }
    return set;
  }
}
