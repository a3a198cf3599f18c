package flowopt.loads;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import flowopt.loads.Trial.Verdict;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sums trials up, as Markdown. */
record Tally(List<Trial> trials) {
  private static final Pattern ACCELERATED =
      Pattern.compile("Accelerated (\\d+) of (\\d+) statements");

  /** One step of one load. */
  private record Use(Trial trial, int step) {
    Recipe recipe() {
      return trial.load().steps().get(step).recipe();
    }

    boolean fast() {
      return statements(1) > 0;
    }

    /** The first or the second number of its log lines. */
    long statements(int group) {
      return trial.notesOn(step).stream()
          .flatMap(note -> ACCELERATED.matcher(note).results())
          .mapToLong(match -> Long.parseLong(match.group(group)))
          .sum();
    }
  }

  long count(Verdict verdict) {
    return count(trial -> trial.verdict() == verdict);
  }

  private long count(Predicate<Trial> test) {
    return trials.stream().filter(test).count();
  }

  private Stream<Use> uses() {
    return trials.stream()
        .filter(trial -> trial.verdict() != Verdict.IMPOSSIBLE)
        .flatMap(
            trial ->
                IntStream.range(0, trial.load().steps().size()).mapToObj(i -> new Use(trial, i)));
  }

  String report() {
    StringBuilder text = new StringBuilder();
    text.append(
        "%d loads: %d same, %d different, %d not repeatable on stock, %d with an impossible schema%n"
            .formatted(
                trials.size(),
                count(Verdict.SAME),
                count(Verdict.DIFFERENT),
                count(Verdict.UNREPEATABLE),
                count(Verdict.IMPOSSIBLE)));
    List<Trial> same = trials.stream().filter(trial -> trial.verdict() == Verdict.SAME).toList();
    text.append(
        "Of the same, %s; %s; %s%n"
            .formatted(
                same.stream().collect(groupingBy(it -> it.load().dbms(), TreeMap::new, counting())),
                same.stream()
                    .collect(groupingBy(it -> it.outcome().end(), TreeMap::new, counting())),
                same.stream()
                    .collect(
                        groupingBy(it -> it.load().event().type(), TreeMap::new, counting()))));
    text.append(
        "\n| Steps on the fast path (and their statements) | Ordinary loads | Hostile loads |\n|---|--:|--:|\n");
    for (Recipe recipe : Recipe.values()) {
      text.append(line(recipe.title, use -> use.recipe() == recipe));
    }
    uses()
        .map(use -> use.trial().load().dbms())
        .distinct()
        .sorted()
        .forEach(dbms -> text.append(line("On " + dbms, use -> use.trial().load().dbms() == dbms)));
    return text.append(line("All", use -> true)).toString();
  }

  /** What the log said of the ordinary loads' steps that saved nothing, most frequent first. */
  List<String> reasons() {
    return uses()
        .filter(use -> !use.trial().load().hostile() && !use.fast())
        .collect(groupingBy(Tally::reason, TreeMap::new, toList()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.comparingByValue((one, other) -> other.size() - one.size()))
        .map(
            group ->
                "%d times, as with seed %d: %s"
                    .formatted(
                        group.getValue().size(),
                        group.getValue().get(0).trial().load().seed(),
                        group.getKey()))
        .toList();
  }

  private static String reason(Use use) {
    return use.recipe().title
        + " "
        + use.trial().notesOn(use.step()).toString().replaceAll("\\d[\\d,]*", "N");
  }

  private String line(String title, Predicate<Use> among) {
    return "| %s | %s | %s |%n"
        .formatted(
            title,
            share(among.and(use -> !use.trial().load().hostile())),
            share(among.and(use -> use.trial().load().hostile())));
  }

  private String share(Predicate<Use> among) {
    List<Use> all = uses().filter(among).toList();
    return "%d%% of %d (%d%%)"
        .formatted(
            percent(all.stream().filter(Use::fast).count(), all.size()),
            all.size(),
            percent(
                all.stream().mapToLong(use -> use.statements(1)).sum(),
                all.stream().mapToLong(use -> use.statements(2)).sum()));
  }

  private static long percent(long part, long whole) {
    return Math.round(100.0 * part / Math.max(whole, 1));
  }
}
