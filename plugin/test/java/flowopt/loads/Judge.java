package flowopt.loads;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Says how a run differs from what stock Kettle did, or could have done. */
final class Judge {
  private Judge() {}

  /** For a run that nothing interrupted. */
  static Optional<String> same(Load load, Outcome stock, Outcome run) {
    Optional<String> end = Outcome.difference("the end", List.of(stock.end()), List.of(run.end()));
    if (stock.end().equals(Outcome.SUCCEEDS)) {
      return end.or(() -> Outcome.difference(stock.steps(), run.steps()))
          .or(() -> sameDatabase(stock, run))
          .or(() -> sameCommits(stock, run));
    }
    // A failure stops the other steps wherever they happen to be.
    if (load.steps().size() == 1 && load.copies() == 1) {
      return end.or(() -> Outcome.difference(firstStep(stock), withoutLaterRowsError(stock, run)))
          .or(() -> sameDatabase(stock, run))
          .or(() -> sameCommits(stock, run));
    }
    boolean rolledBack =
        load.traits().contains("one transaction")
            && Collections.disjoint(
                load.traits(), List.of("no transactions", "row trigger", "commits each write"));
    return rolledBack ? end.or(() -> Outcome.difference(stock.tables(), run.tables())) : end;
  }

  /**
   * A stopped step has dealt with every row that it read.
   *
   * @param early stock, stopped just as it had read that many rows
   * @param late stock, on those rows alone
   */
  static Optional<String> stopped(Outcome early, Outcome late, Outcome run) {
    if (!List.of(early.end(), late.end()).contains(run.end())) {
      return Outcome.difference("the end", List.of(late.end()), List.of(run.end()));
    }
    return sameDatabase(early, run)
        .flatMap(fromEarly -> sameDatabase(late, run))
        .or(() -> outputBetween(early, late, run))
        .or(() -> countersBetween(early, late, run));
  }

  /**
   * A cut leaves what stock had committed at some row, no earlier than the last row handed on. No
   * row is made up, and no loss goes unreported.
   *
   * @param stock watched, and not cut
   */
  static Optional<String> cut(Outcome stock, Outcome run) {
    if (run.end().equals(Outcome.HANGS)) {
      return Optional.of("the run hangs after the cut");
    }
    List<String> output = run.ofFirstStep("output");
    int same = Outcome.commonStart(stock.ofFirstStep("output"), output);
    if (!isCommitted(stock, new Outcome.Sighting(same, run.tables().hashCode()))) {
      return Optional.of(
          "after the cut the tables are in no state that stock had from output row "
              + same
              + " on");
    }
    List<String> rest = stock.ofFirstStep("output");
    for (String row : output.stream().filter(it -> !it.startsWith(Witness.REJECTED)).toList()) {
      if (!rest.contains(row)) {
        return Optional.of("after the cut a row is handed on that stock does not have: " + row);
      }
      rest = rest.subList(rest.indexOf(row) + 1, rest.size());
    }
    boolean reported =
        run.end().equals(Outcome.FAILS)
            || !run.ofFirstStep("errors").isEmpty()
            || output.stream().skip(same).anyMatch(row -> row.startsWith(Witness.REJECTED));
    return reported
        ? Optional.empty()
        : Outcome.difference(stock.tables(), run.tables())
            .or(() -> Outcome.difference("output", stock.ofFirstStep("output"), output))
            .map(difference -> "the cut is not reported, yet " + difference);
  }

  private static Optional<String> sameDatabase(Outcome stock, Outcome run) {
    return Outcome.difference(stock.tables(), run.tables())
        .or(() -> Outcome.difference("sequences", stock.sequences(), run.sequences()));
  }

  private static Optional<String> sameCommits(Outcome stock, Outcome run) {
    return run.sightings().stream()
        .filter(sighting -> !isCommitted(stock, sighting))
        .findFirst()
        .map(
            sighting ->
                "at output row %d another session sees a state that stock had only before, or never"
                    .formatted(sighting.outputs()));
  }

  /** A step may be ahead of the rows that it hands on, as stock is when the next step is slow. */
  private static boolean isCommitted(Outcome stock, Outcome.Sighting seen) {
    return stock.tables().hashCode() == seen.digest()
        || stock.sightings().stream()
            .anyMatch(
                state -> state.outputs() >= seen.outputs() && state.digest() == seen.digest());
  }

  private static Optional<String> outputBetween(Outcome early, Outcome late, Outcome run) {
    List<String> output = run.ofFirstStep("output");
    List<String> most = late.ofFirstStep("output");
    return Outcome.commonStart(most, output) < output.size()
        ? Outcome.difference("output at a stop", most, output)
        : output.size() < early.ofFirstStep("output").size()
            ? Outcome.difference("output at a stop", early.ofFirstStep("output"), output)
            : Optional.empty();
  }

  private static Optional<String> countersBetween(Outcome early, Outcome late, Outcome run) {
    return IntStream.range(0, run.ofFirstStep("counters").size())
        .filter(i -> (count(run, i) - count(early, i)) * (count(run, i) - count(late, i)) > 0)
        .mapToObj(
            i ->
                "at a stop the counter is %s, and stock's between %d and %d"
                    .formatted(run.ofFirstStep("counters").get(i), count(early, i), count(late, i)))
        .findFirst();
  }

  private static long count(Outcome outcome, int counter) {
    return Long.parseLong(outcome.ofFirstStep("counters").get(counter).split(" ")[1]);
  }

  /** A step that is ahead of its writes may log a later row's error before stock's own. */
  private static Map<String, List<String>> withoutLaterRowsError(Outcome stock, Outcome run) {
    Map<String, List<String>> parts = firstStep(run);
    int own = stock.ofFirstStep("errors").size();
    List<String> logged = run.ofFirstStep("errors");
    if (own > 0 && logged.size() > own) {
      parts.put(Load.stepName(0) + ".0 errors", logged.subList(logged.size() - own, logged.size()));
    }
    return parts;
  }

  private static Map<String, List<String>> firstStep(Outcome outcome) {
    Map<String, List<String>> parts = new TreeMap<>(outcome.steps());
    parts.keySet().removeIf(part -> !part.startsWith(Load.stepName(0) + "."));
    return parts;
  }
}
