package flowopt.differential;

import flowopt.profile.run.SeenColumn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a run did.
 *
 * @param failure Kettle's complaint, or empty if the run succeeded
 * @param files the lines of each written file, with their ends and one char a byte
 * @param rows the values and formats that each Text file output took from its rows
 * @param columns each step's output columns, if it wrote a row
 */
public record Result(
    String failure,
    Map<String, List<String>> files,
    Map<String, List<String>> rows,
    Map<String, List<SeenColumn>> columns) {
  public static final String HANG = "hangs";

  public static Result failed(String failure) {
    return new Result(failure, Map.of(), Map.of(), Map.of());
  }

  boolean succeeded() {
    return failure.isEmpty();
  }

  boolean wroteRows() {
    return rows.values().stream().anyMatch(list -> !list.isEmpty());
  }

  /** How another run departs from this successful one. Order counts, but for the named targets. */
  Optional<String> differenceOf(Result other, Set<String> unordered) {
    return other.succeeded()
        ? difference(files, other.files, unordered)
            .or(() -> difference(rows, other.rows, unordered))
        : Optional.of(other.failure);
  }

  private static Optional<String> difference(
      Map<String, List<String>> wanted, Map<String, List<String>> got, Set<String> unordered) {
    if (!wanted.keySet().equals(got.keySet())) {
      return Optional.of("writes " + got.keySet() + " instead of " + wanted.keySet());
    }
    for (String target : wanted.keySet()) {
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
    return Stream.concat(
            anyOrder ? written.stream().sorted() : written.stream(), Stream.of("(end)"))
        .toList();
  }
}
