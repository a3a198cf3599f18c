package flowopt.report.job;

import flowopt.report.Lines;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Lays rows out as a table that fits a terminal. */
final class Columns {
  private static final String GAP = "  ";
  private static final String CUT = "...";
  private static final int MAX_DEPTH = 12;

  private Columns() {}

  static String indent(int depth) {
    return String.join("", Collections.nCopies(Math.min(depth, MAX_DEPTH), GAP));
  }

  /**
   * The first row holds the titles, and a column with nothing else is left out. Each letter of the
   * sides is l or r. What is too long for a left-hand column loses its middle.
   */
  static List<String> of(List<List<String>> rows, String sides) {
    int[] widths = new int[sides.length()];
    for (int i = 0; i < widths.length; i++) {
      for (List<String> row : rows.subList(1, rows.size())) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
      widths[i] = widths[i] == 0 ? 0 : Math.max(widths[i], rows.get(0).get(i).length());
    }
    while (IntStream.of(widths).filter(width -> width > 0).map(width -> width + GAP.length()).sum()
        > Lines.WIDTH + GAP.length()) {
      int widest = 0;
      for (int i = 1; i < widths.length; i++) {
        widest = widths[i] > widths[widest] ? i : widest;
      }
      widths[widest]--;
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>();
      for (int i = 0; i < widths.length; i++) {
        if (widths[i] > 0) {
          String format = "%" + (sides.charAt(i) == 'l' ? "-" : "") + widths[i] + "s";
          cells.add(String.format(Locale.ROOT, format, cut(row.get(i), widths[i])));
        }
      }
      lines.add(String.join(GAP, cells).replaceFirst(" +$", ""));
    }
    return lines;
  }

  private static String cut(String cell, int width) {
    String text = cell.replaceAll("\\p{Cntrl}", " ");
    int tail = (width - CUT.length()) / 2;
    return text.length() <= width
        ? text
        : text.substring(0, width - CUT.length() - tail)
            + CUT
            + text.substring(text.length() - tail);
  }
}
