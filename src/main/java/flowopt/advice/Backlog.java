package flowopt.advice;

import flowopt.advice.settings.FlowSettings;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The rows that can wait on a hop that is not read, before a step further up has to stop. */
final class Backlog {
  final Hop hop;

  /** The step that stops. */
  final Step origin;

  /** What the row sets between the two hold. Each step on the way holds a row or so more. */
  final long rows;

  private Backlog(Hop hop, Step origin, long rows) {
    this.hop = hop;
    this.origin = origin;
    this.rows = rows;
  }

  /**
   * Up to the nearest of the origins. Empty if on every way there some step takes all rows without
   * passing them on, or the settings show that so many never come.
   */
  static Optional<Backlog> on(Subject subject, Hop unread, Predicate<Step> isOrigin) {
    long size = FlowSettings.rowSetSize(subject.analysis);
    Map<Hop, Long> held = new HashMap<>();
    Deque<Hop> open = new ArrayDeque<>();
    held.put(unread, size * rowSets(subject, unread));
    open.add(unread);
    while (!open.isEmpty()) {
      Hop hop = open.remove();
      Step step = hop.from();
      long rows = held.getOrDefault(hop, size);
      if (subject.statedRows(step) <= rows) {
        continue;
      }
      if (isOrigin.test(step)) {
        return Optional.of(new Backlog(unread, step, rows));
      }
      if (!subject.analysis.facts(step).blocks()) {
        for (Hop earlier : subject.analysis.mainInputs(step)) {
          if (held.putIfAbsent(earlier, rows + size * rowSets(subject, earlier)) == null) {
            open.add(earlier);
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Equal numbers of copies are paired. Otherwise each copy has a row set to each. */
  private static long rowSets(Subject subject, Hop hop) {
    long from = FlowSettings.copiesOf(subject.analysis, hop.from());
    long to = FlowSettings.copiesOf(subject.analysis, hop.to());
    return from == to ? from : from * to;
  }

  /** A sentence on how many rows come today, after a space; empty if they were not counted. */
  String today(Subject subject) {
    if (!subject.isCounted(hop)) {
      return "";
    }
    double today = subject.forecast.rows(hop);
    return " The measured input brings about "
        + Words.count(today)
        + (today > rows ? ", which is too many." : ".");
  }

  /** The remedy for all of them: a step that takes every row, and keeps on disk what must wait. */
  static String blockingStepsOn(List<Backlog> backlogs) {
    return "Put a Blocking step with \"Pass all rows?\" ticked "
        + Words.list(
            backlogs.stream()
                .map(each -> "between " + each.hop.from() + " and " + each.hop.to())
                .collect(Collectors.toList()))
        + ".";
  }

  static Backlog smallest(List<Backlog> backlogs) {
    return Collections.min(backlogs, Comparator.comparingLong(backlog -> backlog.rows));
  }
}
