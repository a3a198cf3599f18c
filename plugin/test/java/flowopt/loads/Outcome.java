package flowopt.loads;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * All that one run of a load was seen to do.
 *
 * @param end "succeeds", "fails" or "hangs"
 * @param tables each table's rows
 * @param steps for each copy of a step, its counters, its errors, and the rows that it read and
 *     handed on, under keys such as "step1.0 output"
 * @param sightings the tables as another session saw them during the run
 * @param notes flowopt's lines in the log, each after its step's name
 */
record Outcome(
    String end,
    Map<String, List<String>> tables,
    List<String> sequences,
    Map<String, List<String>> steps,
    List<Sighting> sightings,
    List<String> notes) {
  static final String SUCCEEDS = "succeeds";
  static final String FAILS = "fails";
  static final String HANGS = "hangs";

  private static final int SHOWN_LENGTH = 700;
  private static final LocalDate TODAY = LocalDate.now();
  private static final Pattern CLOCK =
      Pattern.compile("(" + TODAY + "|" + TODAY.plusDays(1) + ")[ T][\\d:.]+");

  /** The tables' digest when the step had handed on so many rows, error rows included. */
  record Sighting(int outputs, int digest) {}

  /** The loads' own dates are all in the past, or far ahead. */
  static String withoutClock(String text) {
    return CLOCK.matcher(text).replaceAll("now");
  }

  List<String> ofFirstStep(String part) {
    return steps.getOrDefault(Load.stepName(0) + ".0 " + part, List.of());
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>(List.of(end, "sequences " + sequences));
    lines.addAll(notes);
    for (Map<String, List<String>> parts : List.of(steps, tables)) {
      parts.forEach((part, rows) -> rows.forEach(row -> lines.add(part + ": " + row)));
    }
    return lines;
  }

  static Optional<String> difference(
      Map<String, List<String>> stock, Map<String, List<String>> other) {
    Set<String> parts = new TreeSet<>(stock.keySet());
    parts.addAll(other.keySet());
    return parts.stream()
        .flatMap(
            part ->
                difference(
                    part, stock.getOrDefault(part, List.of()), other.getOrDefault(part, List.of()))
                    .stream())
        .findFirst();
  }

  static Optional<String> difference(String part, List<String> stock, List<String> other) {
    int same = commonStart(stock, other);
    return stock.equals(other)
        ? Optional.empty()
        : Optional.of(
            "%s, line %d (stock has %d, this run %d)%n  stock:    %s%n  this run: %s"
                .formatted(
                    part,
                    same + 1,
                    stock.size(),
                    other.size(),
                    line(stock, same),
                    line(other, same)));
  }

  static int commonStart(List<String> one, List<String> other) {
    int same = 0;
    while (same < Math.min(one.size(), other.size()) && one.get(same).equals(other.get(same))) {
      same++;
    }
    return same;
  }

  private static String line(List<String> lines, int index) {
    String line = index < lines.size() ? lines.get(index) : "(none)";
    return line.substring(0, Math.min(line.length(), SHOWN_LENGTH));
  }
}
