package flowopt.differential.campaign;

import flowopt.differential.campaign.Trial.Verdict;
import flowopt.differential.draft.DataSet;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The counts of a campaign. */
record Tally(List<Trial> trials) {
  List<Trial> with(Verdict verdict) {
    return trials.stream().filter(trial -> trial.verdict() == verdict).toList();
  }

  List<Trial> with(Acceleration.Verdict verdict) {
    return trials.stream().filter(trial -> trial.acceleration().verdict() == verdict).toList();
  }

  int faults() {
    return with(Verdict.FAULT).size() + with(Acceleration.Verdict.FAULT).size();
  }

  /** Those in which the original succeeded. */
  List<Comparison> comparisonsOn(DataSet set) {
    return trials.stream()
        .flatMap(trial -> trial.comparisons().stream())
        .filter(one -> one.set() == set && one.verdict() != Verdict.ORIGINAL_FAILS)
        .toList();
  }

  String report() {
    List<String> lines = new ArrayList<>(List.of("flows: " + trials.size()));
    for (Verdict verdict : Verdict.values()) {
      lines.add("  " + verdict.label + ": " + with(verdict).size());
    }
    for (DataSet set : DataSet.values()) {
      List<Comparison> made = comparisonsOn(set);
      lines.add(
          "compared on data '%s': %s, of which %s wrote rows and %s spilled"
              .formatted(
                  set.folder(),
                  made.size(),
                  made.stream().filter(Comparison::wroteRows).count(),
                  made.stream().filter(Comparison::spilled).count()));
    }
    count(
        lines,
        "moves by ",
        trials.stream()
            .filter(trial -> trial.verdict() != Verdict.ORIGINAL_FAILS)
            .flatMap(trial -> trial.moves().stream()));
    lines.add("auto against off:");
    for (Acceleration.Verdict verdict : Acceleration.Verdict.values()) {
      lines.add("  " + verdict.label + ": " + with(verdict).size());
    }
    count(
        lines,
        "fast paths of ",
        trials.stream().flatMap(trial -> trial.acceleration().fastTypes().stream()));
    return String.join("\n", lines);
  }

  private static void count(List<String> lines, String label, Stream<String> names) {
    names
        .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()))
        .forEach((name, count) -> lines.add(label + name + ": " + count));
  }
}
