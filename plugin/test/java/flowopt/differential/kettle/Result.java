package flowopt.differential.kettle;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a run did.
 *
 * @param failure Kettle's complaint, or empty if the run succeeded
 * @param files the lines of each written file, with their ends and one char a byte, and the rows of
 *     each written table
 * @param rows the values and formats that each Text file output or caller took from its rows
 */
public record Result(
    String failure, Map<String, List<String>> files, Map<String, List<String>> rows, Trace trace) {
  public static final String HANG = "hangs";

  /** What some steps write for a lazy value: the array's address, which no two runs share. */
  private static final Pattern ADDRESS = Pattern.compile("\\[B@\\p{XDigit}+");

  private static final Pattern FRACTION = Pattern.compile("\\d+[.,]\\d+");
  private static final MathContext ROUGHLY = new MathContext(9);

  public static Result failed(String failure) {
    return new Result(failure, Map.of(), Map.of(), Trace.NONE);
  }

  public boolean succeeded() {
    return failure.isEmpty();
  }

  public boolean wroteRows() {
    return rows.values().stream().anyMatch(list -> !list.isEmpty());
  }

  /** How another run departs from this successful one. Order counts, but for the named targets. */
  public Optional<String> differenceOf(Result other, Set<String> unordered) {
    return other.succeeded()
        ? difference(files, other.files, unordered)
            .or(() -> difference(rows, other.rows, unordered))
        : Optional.of(other.failure);
  }

  /**
   * The same for another run of the same steps, with their counters. It may have heard fewer
   * targets.
   */
  public Optional<String> strictDifferenceOf(Result other, Set<String> unordered) {
    Map<String, List<String>> heard = new TreeMap<>(rows);
    heard.keySet().retainAll(other.rows.keySet());
    return new Result(failure, files, heard, trace)
        .differenceOf(other, unordered)
        .or(() -> difference(trace.counters(), other.trace.counters(), Set.of()));
  }

  /**
   * How it departs, apart from what the order of ties may change: rows' order and a sum's rounding.
   */
  public Optional<String> differenceBeyondTies(Result other) {
    Set<String> all = new HashSet<>(files.keySet());
    all.addAll(rows.keySet());
    return rounded().differenceOf(other.rounded(), all);
  }

  private Result rounded() {
    return new Result(failure, rounded(files), rounded(rows), trace);
  }

  private static Map<String, List<String>> rounded(Map<String, List<String>> written) {
    Map<String, List<String>> rounded = new TreeMap<>(written);
    rounded.replaceAll((target, lines) -> lines.stream().map(Result::rounded).toList());
    return rounded;
  }

  private static String rounded(String line) {
    return FRACTION
        .matcher(line)
        .replaceAll(
            number ->
                new BigDecimal(number.group().replace(',', '.'), ROUGHLY)
                    .stripTrailingZeros()
                    .toPlainString());
  }

  private static Optional<String> difference(
      Map<String, List<String>> wanted, Map<String, List<String>> got, Set<String> unordered) {
    if (!wanted.keySet().equals(got.keySet())) {
      return Optional.of("writes " + got.keySet() + " instead of " + wanted.keySet());
    }
    for (String target : wanted.keySet()) {
      if (wanted.get(target).equals(got.get(target))) {
        continue;
      }
      List<String> one = lines(wanted.get(target), unordered.contains(target));
      List<String> two = lines(got.get(target), unordered.contains(target));
      for (int i = 0; i < Math.min(one.size(), two.size()); i++) {
        if (!one.get(i).equals(two.get(i))) {
          return Optional.of(
              "%s, line %d:%n  %s%ninstead of%n  %s"
                  .formatted(target, i + 1, two.get(i).strip(), one.get(i).strip()));
        }
      }
    }
    return Optional.empty();
  }

  private static List<String> lines(List<String> written, boolean anyOrder) {
    Stream<String> lines = written.stream().map(line -> ADDRESS.matcher(line).replaceAll("[B@"));
    return Stream.concat(anyOrder ? lines.sorted() : lines, Stream.of("(end)")).toList();
  }
}
