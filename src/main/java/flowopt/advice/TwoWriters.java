package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.TableWriter;
import flowopt.analysis.Topology;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Two steps change rows of one table, each on its own connection. The second waits for a lock that
 * the first holds until it commits, and the first gets no further because the second takes no rows.
 * The database sees no deadlock in that.
 */
final class TwoWriters implements Rule {
  @Override
  public List<Advice> at(Subject subject, Step step) {
    TableWriter second =
        TableWriter.of(subject.analysis, step).filter(TableWriter::changesRows).orElse(null);
    if (second == null || subject.analysis.flow().isTransactional()) {
      return emptyList();
    }
    for (Step other : subject.analysis.steps()) {
      Optional<Advice> advice =
          TableWriter.of(subject.analysis, other)
              .filter(
                  first ->
                      !other.equals(step) && first.changesRows() && first.sharesTableWith(second))
              .flatMap(first -> between(subject, first, second));
      if (advice.isPresent()) {
        return singletonList(advice.get());
      }
    }
    return emptyList();
  }

  private static Optional<Advice> between(Subject subject, TableWriter first, TableWriter second) {
    Set<Step> feeding = Topology.upstream(subject.flow, first.step);
    if (feeding.contains(second.step)) {
      return Optional.empty();
    }
    List<Backlog> backlogs = new ArrayList<>();
    for (Hop hop : subject.flow.inputs(second.step)) {
      Backlog.on(subject, hop, feeding::contains)
          .filter(
              backlog ->
                  backlog.origin.equals(first.step) || copiesItsRows(subject, backlog.origin))
          .ifPresent(backlogs::add);
    }
    long commit = first.commitSize().orElse(1);
    if (backlogs.isEmpty() || commit == 1) {
      return Optional.empty();
    }
    Backlog room = Backlog.smallest(backlogs);
    boolean outgrows = commit > room.rows;
    if (!outgrows && !(room.origin.equals(first.step) && first.skipsUnchangedRows())) {
      return Optional.empty();
    }
    String evidence =
        first.step
            + " and "
            + second.step
            + " both change rows of "
            + first.table()
            + ", on two connections. The second can wait for a lock that the first keeps until it has written "
            + (commit == Long.MAX_VALUE ? "all rows" : Words.rows((double) commit))
            + ". The run then hangs "
            + (outgrows
                ? "once more than about "
                    + Words.rows((double) room.rows)
                    + " wait ahead of the second."
                    + room.today(subject)
                : "if the next "
                    + Words.rows((double) room.rows)
                    + " hold too few changes for that.");
    return Optional.of(
        new Advice(
                "two-writers",
                Advice.Kind.HANG,
                second.step.name(),
                evidence,
                Backlog.blockingStepsOn(backlogs))
            .bitingAt(room.rows));
  }

  /** A filter or a step that deals its rows gives the two writers different rows. */
  private static boolean copiesItsRows(Subject subject, Step fork) {
    return !fork.distributes()
        && !subject.analysis.handlesErrors(fork)
        && subject.analysis.facts(fork).links().stream()
            .noneMatch(link -> link.role() == Link.Role.TARGET);
  }
}
