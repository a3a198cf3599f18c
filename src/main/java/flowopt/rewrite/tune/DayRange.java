package flowopt.rewrite.tune;

import flowopt.analysis.Task;
import flowopt.ktr.Element;
import flowopt.steps.Column;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The days to which terms of a filter confine a date, and a test of its text for them. */
final class DayRange {
  /** Kettle writes every date constant so, whatever its mask. */
  private static final Pattern CONSTANT =
      Pattern.compile("\\d{4}/\\d\\d/\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d{3}");

  private static final String LAYOUT = "yyyy-MM-dd";

  private final ParsedDate date;
  private final String field;
  private @Nullable LocalDate first;
  private @Nullable LocalDate last;

  /** The field is the filter's name for the date. */
  DayRange(ParsedDate date, String field) {
    this.date = date;
    this.field = field;
  }

  Task maker() {
    return date.parser;
  }

  Column text() {
    return date.text;
  }

  /** Narrows the range if the term compares the field with a date, and says whether it did. */
  boolean add(Element element) {
    ConstantTerm term = ConstantTerm.of(element, field).orElse(null);
    LocalDate day = term == null ? null : dayOf(term.constant).orElse(null);
    if (term == null || day == null) {
      return false;
    }
    boolean lower = term.wantsEqual() || term.function.matches(term.negated ? "<=?" : ">=?");
    boolean upper = term.wantsEqual() || term.function.matches(term.negated ? ">=?" : "<=?");
    first = lower && (first == null || day.isAfter(first)) ? day : first;
    last = upper && (last == null || day.isBefore(last)) ? day : last;
    return lower || upper;
  }

  private static Optional<LocalDate> dayOf(Element constant) {
    String text = constant.text("text");
    try {
      return constant.text("type").equalsIgnoreCase("Date") && CONSTANT.matcher(text).matches()
          ? Optional.of(LocalDateTime.parse(text.replace('/', '-').replace(' ', 'T')))
              .filter(time -> time.getYear() > 0 && existsEverywhere(time))
              .map(LocalDateTime::toLocalDate)
          : Optional.empty();
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  /** Kettle loads a time that the server's clock skips as null, which is less than any date. */
  private static boolean existsEverywhere(LocalDateTime time) {
    return ZoneId.getAvailableZoneIds().stream()
        .noneMatch(zone -> ZoneId.of(zone).getRules().getValidOffsets(time).isEmpty());
  }

  /**
   * A Java expression that is false only for text which plainly spells a day outside the range. Any
   * other spelling passes, such as {@code 2024-8-5}, which Kettle parses too.
   */
  String code() {
    String text = date.text.name();
    List<String> inside = new ArrayList<>();
    if (first != null) {
      inside.add(text + ".compareTo(\"" + spelt(first) + "\") >= 0");
    }
    if (last != null) {
      // A tilde comes after anything that may follow the day.
      inside.add(text + ".compareTo(\"" + spelt(last) + "~\") < 0");
    }
    int end = LAYOUT.length();
    List<String> passes = new ArrayList<>();
    passes.add(text + " == null || " + text + ".length() < " + (end + date.terminator.length()));
    passes.add("(" + String.join(" && ", inside) + ")");
    for (int i = 0; i < end; i++) {
      String at = text + ".charAt(" + i + ")";
      passes.add(
          LAYOUT.charAt(i) == '-'
              ? at + " != '" + date.separator + "'"
              : at + " < '0' || " + at + " > '9'");
    }
    passes.add(
        date.terminator.isEmpty()
            ? text + ".length() > " + end
            : text + ".charAt(" + end + ") != '" + date.terminator + "'");
    return String.join("\n|| ", passes);
  }

  private String spelt(LocalDate day) {
    return day.toString().replace('-', date.separator);
  }
}
