package flowopt.plugin.runtime.sort;

import flowopt.plugin.runtime.batch.Batch;
import java.util.Arrays;

/** A stable sort of row numbers by a long each, which skips the bits in which none differ. */
final class Radix {
  private static final int FEW = 48;
  private static final int MOST_BITS = 11;

  private final int[] counts = new int[1 << MOST_BITS];
  private long[] spareWords = new long[0];
  private int[] spareRows = new int[0];

  static int[] identity(int size) {
    int[] rows = new int[size];
    for (int row = 0; row < size; row++) {
      rows[row] = row;
    }
    return rows;
  }

  /** Sorts this stretch of both arrays. */
  void sort(long[] words, int[] rows, int from, int to) {
    int size = to - from;
    if (size <= FEW) {
      insert(words, rows, from, to);
      return;
    }
    long least = leastUnlessSorted(words, from, to);
    if (least == Long.MAX_VALUE) {
      return;
    }
    if (spareRows.length < size) {
      spareWords = new long[size];
      spareRows = new int[size];
    }
    int bits = Math.min(MOST_BITS, 31 - Integer.numberOfLeadingZeros(size));
    int mask = (1 << bits) - 1;
    boolean inSpare = false;
    for (long left = differing(words, from, to, least); left != 0; inSpare = !inSpare) {
      int shift = Long.numberOfTrailingZeros(left);
      left &= ~((long) mask << shift);
      long[] source = inSpare ? spareWords : words;
      int start = inSpare ? 0 : from;
      count(source, start, size, least, shift, mask, inSpare ? from : 0);
      long[] target = inSpare ? words : spareWords;
      int[] sourceRows = inSpare ? spareRows : rows;
      int[] targetRows = inSpare ? rows : spareRows;
      for (int i = start; i < start + size; i += Batch.MOST_ROWS) {
        int end = Math.min(start + size, i + Batch.MOST_ROWS);
        move(source, sourceRows, i, end, least, shift, mask, target, targetRows);
      }
    }
    if (inSpare) {
      System.arraycopy(spareWords, 0, words, from, size);
      System.arraycopy(spareRows, 0, rows, from, size);
    }
  }

  /** The greatest long if they are sorted, which they are if that is their least. */
  private static long leastUnlessSorted(long[] words, int from, int to) {
    long least = words[from];
    boolean sorted = true;
    for (int i = from + 1; i < to; i++) {
      least = Math.min(least, words[i]);
      sorted &= words[i - 1] <= words[i];
    }
    return sorted ? Long.MAX_VALUE : least;
  }

  private static long differing(long[] words, int from, int to, long least) {
    long bits = 0;
    for (int i = from; i < to; i++) {
      bits |= words[i] - least;
    }
    return bits;
  }

  /** Leaves in the counts the place of the first row with each digit. */
  private void count(long[] words, int from, int size, long least, int shift, int mask, int first) {
    Arrays.fill(counts, 0, mask + 1, 0);
    for (int i = from; i < from + size; i++) {
      counts[(int) ((words[i] - least) >>> shift) & mask]++;
    }
    int place = first;
    for (int digit = 0; digit <= mask; digit++) {
      place += counts[digit];
      counts[digit] = place - counts[digit];
    }
  }

  private void move(
      long[] words,
      int[] rows,
      int from,
      int to,
      long least,
      int shift,
      int mask,
      long[] targetWords,
      int[] targetRows) {
    for (int i = from; i < to; i++) {
      int place = counts[(int) ((words[i] - least) >>> shift) & mask]++;
      targetWords[place] = words[i];
      targetRows[place] = rows[i];
    }
  }

  private static void insert(long[] words, int[] rows, int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int row = rows[i];
      int place = i;
      for (; place > from && words[place - 1] > word; place--) {
        words[place] = words[place - 1];
        rows[place] = rows[place - 1];
      }
      words[place] = word;
      rows[place] = row;
    }
  }
}
