package flowopt.analysis.equivalence;

import flowopt.steps.Digest;
import flowopt.steps.StepFacts;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Which steps that touch files, tables or Kettle's one date formatter have finished before a
 * stream's first row. Immutable.
 */
final class Timing {
  static final Timing START = new Timing(Collections.emptySet(), Collections.emptySet(), "");

  /** Step keys. */
  final Set<String> finished;

  private final Set<String> upstream;

  /** Stands for all the steps that have held the rows back. */
  final String holders;

  private Timing(Set<String> upstream, Set<String> finished, String holders) {
    this.upstream = upstream;
    this.finished = finished;
    this.holders = holders;
  }

  /** At a step that reads its info inputs to their end before any other. */
  static Timing at(List<Timing> main, List<Timing> info) {
    if (main.size() == 1 && info.stream().allMatch(input -> input.upstream.isEmpty())) {
      return main.get(0);
    }
    Set<String> upstream = new HashSet<>();
    Set<String> finished = new HashSet<>();
    Set<String> holders = new TreeSet<>();
    for (Timing input : main) {
      upstream.addAll(input.upstream);
      finished.addAll(input.finished);
      holders.add(input.holders);
    }
    info.forEach(input -> finished.addAll(input.upstream));
    upstream.addAll(finished);
    return new Timing(
        upstream, finished, holders.size() == 1 ? holders.iterator().next() : Digest.of(holders));
  }

  Timing after(StepFacts step) {
    String key = step.step().key();
    Set<String> all = upstream;
    if (step.effectReason().isPresent()
        || !step.tablesRead().isEmpty()
        || step.readsFiles()
        || step.mayShareFormatter()) {
      all = new HashSet<>(upstream);
      all.add(key);
    }
    return new Timing(
        all,
        step.blocks() ? upstream : finished,
        step.holdsRowsBack() ? Digest.of(holders, key) : holders);
  }
}
