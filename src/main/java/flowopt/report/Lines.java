package flowopt.report;

import java.util.ArrayList;
import java.util.List;

/** Lays sentences out for a terminal. */
public final class Lines {
  public static final int WIDTH = 100;

  private Lines() {}

  /** Breaks at spaces. The rest of a sentence is indented further than its start. */
  public static List<String> wrapped(List<String> sentences) {
    List<String> lines = new ArrayList<>();
    for (String sentence : sentences) {
      String indent = sentence.replaceFirst("(?s)[^ ].*", "") + "  ";
      String rest = sentence;
      for (int end = breakIn(rest, indent); end > 0; end = breakIn(rest, indent)) {
        lines.add(rest.substring(0, end));
        rest = indent + rest.substring(end + 1);
      }
      lines.add(rest);
    }
    return lines;
  }

  /** Negative if the line fits, or is one word. */
  private static int breakIn(String line, String indent) {
    if (line.length() <= WIDTH) {
      return -1;
    }
    int end = line.lastIndexOf(' ', WIDTH);
    return end > indent.length() ? end : line.indexOf(' ', WIDTH);
  }
}
