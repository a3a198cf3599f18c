package flowopt.plugin.runtime.sort;

import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Dictionary;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.batch.Packed;
import flowopt.plugin.runtime.values.Plain;
import flowopt.plugin.runtime.values.Timestamps;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;

/** Gives each value of a key a number that sorts as Kettle compares the values. */
final class Ranks {
  private static final int SAMPLE_ROWS = 4096;

  private Ranks() {}

  /** The rows in their sorted order, with ties as they came. */
  static int[] order(Batch rows, RowMetaInterface layout, int[] keys) throws KettleValueException {
    int[] order = Radix.identity(rows.size());
    long[] words = new long[order.length];
    Radix radix = new Radix();
    for (int i = keys.length - 1; i >= 0; i--) {
      gather(of(rows.column(keys[i]), layout.getValueMeta(keys[i])), order, words);
      radix.sort(words, order, 0, order.length);
    }
    return order;
  }

  private static void gather(long[] ranks, int[] order, long[] words) {
    for (int i = 0; i < order.length; i++) {
      words[i] = ranks[order[i]];
    }
  }

  private static long[] of(Column values, ValueMetaInterface key) throws KettleValueException {
    long[] ranks = null;
    boolean repeats = true;
    boolean stamps = Timestamps.isPlain(key);
    if (stamps || (Plain.comparesSimply(key) && key.isStorageNormal())) {
      Fixed numbers = stamps ? Timestamps.nanosOf(values) : Fixed.toRead(values, Plain.kindOf(key));
      if (numbers != null) {
        ranks = ofNumbers(numbers);
      } else if (key.isString()) {
        repeats = repeatsMuch(values);
        ranks = repeats ? null : AsciiRanks.of(values, key);
      }
    }
    if (ranks == null) {
      return ofCodes(
          repeats ? new Dictionary().codes(values) : Radix.identity(values.size()), values, key);
    }
    for (int row = 0; key.isSortedDescending() && row < ranks.length; row++) {
      ranks[row] = ~ranks[row];
    }
    return ranks;
  }

  /** Null if there is no number left for null. */
  private static long @Nullable [] ofNumbers(Fixed numbers) {
    long[] ranks = numbers.cells.clone();
    long flipped = numbers.kind == Fixed.Kind.NUMBER ? Long.MAX_VALUE : 0;
    long least = Long.MAX_VALUE;
    for (int row = 0; row < ranks.length; row++) {
      ranks[row] ^= (ranks[row] >> 63) & flipped;
      least = Math.min(least, ranks[row]);
    }
    for (int row = 0; row < ranks.length; row++) {
      if (ranks[row] == Packed.NULL) {
        ranks[row] = least - 1;
      }
    }
    return least == Long.MIN_VALUE ? null : ranks;
  }

  private static boolean repeatsMuch(Column values) {
    int[] sample = new int[Math.min(values.size(), SAMPLE_ROWS)];
    for (int i = 0; i < sample.length; i++) {
      sample[i] = (int) ((long) i * values.size() / sample.length);
    }
    Dictionary seen = new Dictionary();
    seen.codes(values.take(sample, sample.length));
    return seen.size() < sample.length * 3 / 4;
  }

  /** Kettle sorts one value of each code. */
  private static long[] ofCodes(int[] codes, Column values, ValueMetaInterface key)
      throws KettleValueException {
    Object[] distinct = new Object[1 + Arrays.stream(codes).max().orElse(0)];
    for (int row = 0; row < codes.length; row++) {
      if (distinct[codes[row]] == null) {
        distinct[codes[row]] = values.get(row);
      }
    }
    Integer[] sorted = new Integer[distinct.length];
    for (int code = 0; code < sorted.length; code++) {
      sorted[code] = code;
    }
    Arrays.sort(
        sorted,
        (one, two) -> {
          try {
            return key.compare(distinct[one], distinct[two]);
          } catch (KettleValueException e) {
            throw new IllegalStateException(e);
          }
        });
    int[] rankOfCode = new int[sorted.length];
    for (int i = 1; i < sorted.length; i++) {
      boolean tied = key.compare(distinct[sorted[i - 1]], distinct[sorted[i]]) == 0;
      rankOfCode[sorted[i]] = rankOfCode[sorted[i - 1]] + (tied ? 0 : 1);
    }
    long[] ranks = new long[codes.length];
    for (int row = 0; row < ranks.length; row++) {
      ranks[row] = rankOfCode[codes[row]];
    }
    return ranks;
  }
}
