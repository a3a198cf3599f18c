package flowopt.accelerator;

import java.util.Arrays;

/**
 * The keys of a step's latest lookups. A step that writes the same few keys again and again needs a
 * fresh answer for nearly each row, so nothing can be read ahead for it.
 */
public final class RecentKeys {
  private static final int KEPT = 32;
  private static final int FEWEST_DIFFERENT = 4;

  private final int[] hashes = new int[KEPT];
  private long count;

  public void add(Object key) {
    hashes[(int) (count++ % KEPT)] = key.hashCode();
  }

  /** False for a step that has looked nothing up. */
  public boolean repeat() {
    int[] sorted = Arrays.copyOf(hashes, (int) Math.min(count, KEPT));
    Arrays.sort(sorted);
    int different = 1;
    for (int i = 1; i < sorted.length; i++) {
      different += sorted[i] == sorted[i - 1] ? 0 : 1;
    }
    return count > 0 && different < FEWEST_DIFFERENT;
  }
}
