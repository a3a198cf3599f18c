package flowopt.plugin.runtime.sort;

import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Packed;
import flowopt.plugin.runtime.batch.Text;
import flowopt.plugin.runtime.values.Comparer;
import flowopt.plugin.runtime.values.Plain;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueMetaInterface;

/** Ranks many different ASCII texts, seven characters at a time. */
final class AsciiRanks {
  private static final int WORD = 7;
  private static final long GOES_ON = WORD + 1;

  private final Text text;
  private final boolean ignoresCase;
  private final long wordOfNull;
  private final int[] order;
  private final long[] words;
  private final long[] ranks;
  private final Radix radix = new Radix();

  /** Stretches of the order that are alike so far: from, to, and for how many characters. */
  private final Deque<int[]> open = new ArrayDeque<>();

  private AsciiRanks(Text text, ValueMetaInterface key) throws KettleValueException {
    this.text = text;
    ignoresCase = key.isCaseInsensitive();
    wordOfNull = key.isNull("") ? 0 : -1;
    order = Radix.identity(text.size());
    words = new long[order.length];
    ranks = new long[order.length];
  }

  /** In ascending order. Null if a text is not ASCII, or would be trimmed. */
  static long @Nullable [] of(Column values, ValueMetaInterface key) throws KettleValueException {
    boolean decodes = values instanceof Text && ((Text) values).charset != null;
    Text text = decodes ? (Text) values : Text.of(values, StandardCharsets.US_ASCII);
    if (text == null) {
      return null;
    }
    boolean trims = Plain.trims(key);
    for (long cell : text.cells) {
      if (cell != Packed.NULL && !isPlain(text.page(cell), cell, trims)) {
        return null;
      }
    }
    return new AsciiRanks(text, key).rank();
  }

  private static boolean isPlain(byte[] page, long cell, boolean trims) {
    int start = Text.start(cell);
    int length = Text.length(cell);
    int all = 0;
    for (int i = start; i < start + length; i++) {
      all |= page[i];
    }
    return all >= 0 && (!trims || length == 0 || Plain.hasFirmEnds(page, start, length));
  }

  private long[] rank() {
    open.push(new int[] {0, order.length, 0});
    while (!open.isEmpty()) {
      int[] stretch = open.pop();
      readWords(stretch[0], stretch[1], stretch[2]);
      radix.sort(words, order, stretch[0], stretch[1]);
      split(stretch[0], stretch[1], stretch[2]);
    }
    return ranks;
  }

  private void readWords(int from, int to, int depth) {
    for (int i = from; i < to; i++) {
      long cell = text.cells[order[i]];
      words[i] = cell == Packed.NULL ? wordOfNull : word(cell, depth);
    }
  }

  /** The characters, and then how many there are. */
  private long word(long cell, int depth) {
    byte[] page = text.page(cell);
    int start = Text.start(cell) + depth;
    int left = Text.length(cell) - depth;
    int count = Math.min(WORD, left);
    long word = 0;
    for (int i = start; i < start + count; i++) {
      word = word << 7 | (ignoresCase ? Comparer.lower(page[i]) : page[i]);
    }
    return word << (7 * (WORD - count) + 4) | Math.min(GOES_ON, left);
  }

  /** A text's rank is the place of the first that is like it. */
  private void split(int from, int to, int depth) {
    for (int start = from; start < to; ) {
      int end = start + 1;
      while (end < to && words[end] == words[start]) {
        end++;
      }
      if (end - start > 1 && (words[start] & 15) == GOES_ON) {
        open.push(new int[] {start, end, depth + WORD});
      } else {
        for (int i = start; i < end; i++) {
          ranks[order[i]] = start;
        }
      }
      start = end;
    }
  }
}
