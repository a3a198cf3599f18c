package flowopt.report.diagram;

import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Breaks step names into lines. It guesses widths, since a page's font is not known. */
public final class Labels {
  private static final double NARROW = 0.6 * Pen.FONT_SIZE;
  private static final double WIDE = 1.05 * Pen.FONT_SIZE;

  /** From the CJK radicals on, nearly every character fills a square. */
  private static final int FIRST_WIDE = 0x2e80;

  private static final String ELLIPSIS = "…";

  private Labels() {}

  /** The name in at most so many lines. One that is too long loses its middle, not its end. */
  static List<String> wrap(String name, int width, int maxLines) {
    List<String> lines = new ArrayList<>();
    String rest = name.trim().replaceAll("\\s+", " ");
    while (width(rest) > width && lines.size() < maxLines - 1) {
      int end = lineEnd(rest, width);
      lines.add(rest.substring(0, end).trim());
      rest = rest.substring(end).trim();
    }
    if (!rest.isEmpty()) {
      lines.add(shorten(rest, width));
    }
    return lines;
  }

  /** Names in one flow often differ only at their end, so that is kept. */
  public static String shorten(String text, int width) {
    if (width(text) <= width) {
      return text;
    }
    BreakIterator letters = letters(text);
    double room = width - width(ELLIPSIS);
    int head = fitting(letters, text, room / 2);
    int tail = text.length();
    for (int at = letters.preceding(tail);
        at > head && width(text.substring(0, head) + text.substring(at)) <= room;
        at = letters.previous()) {
      tail = at;
    }
    return text.substring(0, head) + ELLIPSIS + text.substring(tail);
  }

  static int width(String text) {
    return (int) Math.ceil(text.codePoints().mapToDouble(Labels::width).sum());
  }

  private static double width(int letter) {
    if (Character.getType(letter) == Character.NON_SPACING_MARK) {
      return 0;
    }
    return letter >= FIRST_WIDE ? WIDE : Character.isUpperCase(letter) ? 1.2 * NARROW : NARROW;
  }

  /** After the last word that fits, unless that would leave most of the line empty. */
  private static int lineEnd(String text, int width) {
    int most = fitting(letters(text), text, width);
    int space = text.lastIndexOf(' ', most);
    return space > most / 3 ? space : most;
  }

  /** The length of the longest start that fits, and of one letter at least. */
  private static int fitting(BreakIterator letters, String text, double width) {
    int end = letters.following(0);
    for (int at = letters.next();
        at != BreakIterator.DONE && width(text.substring(0, at)) <= width;
        at = letters.next()) {
      end = at;
    }
    return end;
  }

  private static BreakIterator letters(String text) {
    BreakIterator letters = BreakIterator.getCharacterInstance(Locale.ROOT);
    letters.setText(text);
    return letters;
  }
}
