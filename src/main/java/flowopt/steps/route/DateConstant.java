package flowopt.steps.route;

import flowopt.ktr.Element;
import flowopt.steps.DayRole;
import flowopt.steps.Days;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The days to which a comparison with a constant confines a date. */
final class DateConstant {
  /** Kettle writes every date constant so, whatever its mask. */
  private static final Pattern SPELLING =
      Pattern.compile("\\d{4}/\\d\\d/\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d{3}");

  private static final Map<LocalDateTime, Boolean> EXISTS = new ConcurrentHashMap<>();

  private DateConstant() {}

  static Optional<DayRole> roleIn(String function, boolean negated, Element constant) {
    return dayOf(constant)
        .map(
            day -> {
              DayRole role =
                  DayRole.compares(passedBy(function, day), passedBy(opposite(function), day));
              return negated ? role.negated() : role;
            });
  }

  private static Days passedBy(String function, LocalDate day) {
    Days days = function.matches("=|>=?") ? Days.ALL.from(day) : Days.ALL;
    return function.matches("=|<=?") ? days.until(day) : days;
  }

  private static String opposite(String function) {
    return function.equals("<>")
        ? "="
        : function.matches("<=?") ? ">" : function.matches(">=?") ? "<" : "<>";
  }

  private static Optional<LocalDate> dayOf(Element constant) {
    String text = constant.text("text");
    if (!constant.text("type").equalsIgnoreCase("Date")
        || constant.flag("isnull")
        || !SPELLING.matcher(text).matches()) {
      return Optional.empty();
    }
    try {
      return Optional.of(LocalDateTime.parse(text.replace('/', '-').replace(' ', 'T')))
          .filter(
              time ->
                  time.getYear() > 0
                      && EXISTS.computeIfAbsent(time, DateConstant::existsEverywhere))
          .map(LocalDateTime::toLocalDate);
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  /** Kettle loads a time that the server's clock skips as null, which is less than any date. */
  private static boolean existsEverywhere(LocalDateTime time) {
    return ZoneId.getAvailableZoneIds().stream()
        .noneMatch(zone -> ZoneId.of(zone).getRules().getValidOffsets(time).isEmpty());
  }
}
