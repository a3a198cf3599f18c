package flowopt.steps.java;

import flowopt.steps.DayRole;
import flowopt.steps.Days;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/**
 * The Java expression that is false only for text which plainly spells a day outside a range. Any
 * other spelling passes, such as {@code 2024-8-5}, which Kettle parses too.
 */
public final class DayGuard {
  private static final int DAY_LENGTH = "yyyy-MM-dd".length();
  private static final String DAY = "(\\d{4}[-/]\\d\\d[-/]\\d\\d)";
  private static final Pattern FIRST = Pattern.compile(DAY + "\"\\) >= 0");
  private static final Pattern LAST = Pattern.compile(DAY + "~");
  private static final Pattern SIGNS =
      Pattern.compile("(?s)(\\w+) == null.*\\(4\\) != '([-/])'.*?(?:\\(10\\) != '([ T])')?");

  private DayGuard() {}

  /** Empty if the field's name is no name in Java, or the days are all days. */
  public static Optional<String> code(String text, String spelling, Days days) {
    List<String> inside = new ArrayList<>();
    char separator = spelling.charAt("yyyy".length());
    days.first()
        .ifPresent(day -> inside.add(text + ".compareTo(\"" + spelt(day, separator) + "\") >= 0"));
    // A tilde comes after anything that may follow the day.
    days.last()
        .ifPresent(day -> inside.add(text + ".compareTo(\"" + spelt(day, separator) + "~\") < 0"));
    if (inside.isEmpty() || !text.matches("[A-Za-z_]\\w*") || SourceVersion.isKeyword(text)) {
      return Optional.empty();
    }
    List<String> passes = new ArrayList<>();
    passes.add(text + " == null || " + text + ".length() < " + spelling.length());
    passes.add("(" + String.join(" && ", inside) + ")");
    for (int i = 0; i < spelling.length(); i++) {
      String at = text + ".charAt(" + i + ")";
      boolean digit = i < DAY_LENGTH && spelling.charAt(i) != separator;
      passes.add(
          digit ? at + " < '0' || " + at + " > '9'" : at + " != '" + spelling.charAt(i) + "'");
    }
    if (spelling.length() == DAY_LENGTH) {
      passes.add(text + ".length() > " + DAY_LENGTH);
    }
    return Optional.of(String.join("\n|| ", passes));
  }

  private static String spelt(LocalDate day, char separator) {
    return day.toString().replace('-', separator);
  }

  /** Empty unless {@link #code} gives this very expression. */
  static Optional<DayRole> roleOf(String code) {
    Matcher signs = SIGNS.matcher(code);
    if (!signs.matches()) {
      return Optional.empty();
    }
    String spelling =
        "yyyy-MM-dd".replace("-", signs.group(2)) + (signs.group(3) == null ? "" : signs.group(3));
    try {
      Matcher first = FIRST.matcher(code);
      Matcher last = LAST.matcher(code);
      Days from = first.find() ? Days.ALL.from(dayIn(first)) : Days.ALL;
      Days days = last.find() ? from.until(dayIn(last)) : from;
      return code(signs.group(1), spelling, days)
          .filter(code::equals)
          .map(same -> DayRole.guards(spelling, days));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  private static LocalDate dayIn(Matcher day) {
    return LocalDate.parse(day.group(1).replace('/', '-'));
  }
}
