package flowopt.report;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Numbers and lists as every report writes them. */
public final class Figures {
  private static final int NAMES_SHOWN = 6;

  private Figures() {}

  public static String time(double nanos) {
    double seconds = Math.abs(nanos) / 1e9;
    if (seconds >= 1) {
      return String.format(Locale.ROOT, seconds >= 100 ? "%,.0f s" : "%.2f s", nanos / 1e9);
    }
    return String.format(Locale.ROOT, seconds >= 0.01 ? "%.0f ms" : "%.2f ms", nanos / 1e6);
  }

  static String change(double nanosBefore, double nanosAfter) {
    return time(nanosBefore) + " -> " + time(nanosAfter);
  }

  public static String ratio(double ratio) {
    return String.format(Locale.ROOT, "%.2fx", ratio);
  }

  public static String count(double number, String noun) {
    return String.format(
        Locale.ROOT, "%,.0f %s%s", number, noun, Math.round(number) == 1 ? "" : "s");
  }

  public static String names(Collection<?> names) {
    String shown =
        names.stream().limit(NAMES_SHOWN).map(Object::toString).collect(Collectors.joining(", "));
    return names.size() > NAMES_SHOWN
        ? shown + " and " + (names.size() - NAMES_SHOWN) + " more"
        : shown;
  }

  /** For a page or a window, which unlike a terminal can always show an arrow. */
  public static List<String> withArrows(List<String> lines) {
    return lines.stream()
        .map(line -> line.replaceAll("(?<=\\d m?s) -> ", " → "))
        .collect(Collectors.toList());
  }

  /** A clause as a sentence. */
  public static String sentence(String clause) {
    return clause.isEmpty()
        ? ""
        : Character.toUpperCase(clause.charAt(0)) + clause.substring(1) + ".";
  }
}
