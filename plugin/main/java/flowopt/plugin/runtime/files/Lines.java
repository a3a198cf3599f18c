package flowopt.plugin.runtime.files;

import flowopt.plugin.runtime.batch.Text;
import flowopt.plugin.runtime.values.Bytes;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields of plain lines: those that have all their fields, quote only whole fields, end
 * as the file's format says, and are followed by a line that is not empty.
 */
final class Lines {
  private static final int ODD = -1;
  private static final int CUT_OFF = -2;

  private final byte delimiter;
  private final int enclosure;
  private final boolean takesLf;
  private final boolean takesCrLf;
  private final boolean takesAnyQuoted;

  /** By field and line. */
  private long[][] cells = new long[0][];

  private final int[] ends;
  private byte[] bytes = new byte[0];
  private int limit;
  private Bytes unquoted = new Bytes();
  private int stop;

  /**
   * The enclosure is empty or one byte. Unless any quoted text is taken, a line is plain only if
   * its enclosures lie in quoted fields that have no line break and no four of them in a row.
   */
  Lines(byte delimiter, byte[] enclosure, boolean lf, boolean crLf, boolean anyQuoted, int most) {
    this.delimiter = delimiter;
    this.enclosure = enclosure.length == 0 ? Integer.MAX_VALUE : enclosure[0];
    takesLf = lf;
    takesCrLf = crLf;
    takesAnyQuoted = anyQuoted;
    ends = new int[most];
  }

  /** Returns how many lines were found. */
  int scan(byte[] text, int from, int to, int fields, int most) {
    if (cells.length != fields) {
      cells = new long[fields][ends.length];
    }
    bytes = text;
    limit = to;
    unquoted = unquoted.size > 0 ? new Bytes() : unquoted;
    int lines = 0;
    int at = from;
    while (lines < most && (at = scanLine(at, lines)) >= 0) {
      ends[lines++] = at;
    }
    stop = at;
    return lines;
  }

  /** Whether the scan stopped for want of more bytes. */
  boolean wasCutOff() {
    return stop == CUT_OFF;
  }

  boolean metOddLine() {
    return stop == ODD;
  }

  /** Where the line after so many starts. */
  int endOf(int lines) {
    return ends[lines - 1];
  }

  Text field(int index, int lines, @Nullable Charset charset) {
    byte[][] pages =
        unquoted.size > 0 ? new byte[][] {bytes, unquoted.array} : new byte[][] {bytes};
    return new Text(pages, Arrays.copyOf(cells[index], lines), charset);
  }

  private int scanLine(int start, int line) {
    byte[] text = bytes;
    int end = limit;
    int at = start;
    for (int field = 0; field < cells.length; field++) {
      if (at < end && text[at] == enclosure) {
        at = scanQuoted(at + 1, field, line);
        if (at < 0) {
          return at;
        }
      } else {
        int first = at;
        at = endOfField(text, at, end);
        cells[field][line] = Text.cell(0, first, at - first);
      }
      if (at + 2 >= end) {
        return CUT_OFF;
      }
      if (field < cells.length - 1 && text[at++] != delimiter) {
        return ODD;
      }
    }
    boolean crLf = text[at] == '\r' && text[at + 1] == '\n';
    int next = at + (crLf ? 2 : 1);
    boolean plain = crLf ? takesCrLf : takesLf && text[at] == '\n';
    return plain && at > start && text[next] != '\r' && text[next] != '\n' ? next : ODD;
  }

  private int endOfField(byte[] text, int from, int end) {
    byte separator = delimiter;
    int forbidden = takesAnyQuoted ? separator : enclosure;
    for (int at = from; at < end; at++) {
      byte next = text[at];
      if (next == separator
          || next == forbidden
          || (next <= '\r' && (next == '\n' || next == '\r'))) {
        return at;
      }
    }
    return end;
  }

  /** Returns the place after the closing enclosure. */
  private int scanQuoted(int first, int field, int line) {
    byte[] text = bytes;
    int end = limit - 1;
    int quote = enclosure;
    boolean doubled = false;
    int at = first;
    while (true) {
      while (at < end && text[at] != quote) {
        at++;
      }
      if (at >= end) {
        return CUT_OFF;
      }
      if (text[at + 1] != quote) {
        break;
      }
      doubled = true;
      at += 2;
    }
    if (!takesAnyQuoted && isOdd(first, at)) {
      return ODD;
    }
    cells[field][line] = doubled ? unquote(first, at) : Text.cell(0, first, at - first);
    return at + 1;
  }

  private boolean isOdd(int from, int to) {
    int enclosures = 0;
    for (int at = from; at < to; at++) {
      enclosures = bytes[at] == enclosure ? enclosures + 1 : 0;
      if (bytes[at] == '\n' || bytes[at] == '\r' || enclosures > 2) {
        return true;
      }
    }
    return false;
  }

  private long unquote(int from, int to) {
    int start = unquoted.size;
    for (int at = from; at < to; at += bytes[at] == enclosure ? 2 : 1) {
      unquoted.write(bytes[at]);
    }
    return Text.cell(1, start, unquoted.size - start);
  }
}
