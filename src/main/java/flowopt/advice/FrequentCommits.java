package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.TableWriter;
import flowopt.analysis.Topology;
import flowopt.ktr.Step;
import flowopt.steps.StepFacts;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * A step commits every few rows. The accelerator keeps the commits, so it is no way around this.
 */
final class FrequentCommits implements Rule {
  /** Spoon's default for most steps. */
  private static final long USUAL_SIZE = 100;

  @Override
  public List<Advice> at(Subject subject, Step step) {
    TableWriter writer = TableWriter.of(subject.analysis, step).orElse(null);
    long size = writer == null ? USUAL_SIZE : writer.commitSize().orElse(USUAL_SIZE);
    if (writer == null
        || size >= USUAL_SIZE
        || subject.analysis.flow().isTransactional()
        || !subject.mayGet(step, Subject.MANY_ROWS)
        || mayBeForOthers(subject, writer)) {
      return emptyList();
    }
    return singletonList(
        subject.onTime(
            "frequent-commits",
            step,
            1.0 / size,
            step
                + " commits after "
                + (size == 1 ? "each row" : "every " + size + " rows")
                + " that it writes, and waits for the server's disk each time.",
            "Set \"Commit size\" to 1000. After a failure, up to that many rows are then rolled back."));
  }

  /** Another copy or step may have to see the rows at once, or may wait for their locks. */
  private static boolean mayBeForOthers(Subject subject, TableWriter writer) {
    Set<String> tables = subject.analysis.facts(writer.step).tablesWritten();
    Set<Step> later = Topology.downstream(subject.flow, writer.step);
    for (Step other : subject.analysis.steps()) {
      StepFacts facts = subject.analysis.facts(other);
      boolean sameTable =
          !Collections.disjoint(tables, facts.tablesWritten())
              || !Collections.disjoint(tables, facts.tablesRead());
      // A later step's free SQL may name the table, and its own table may refer to it.
      boolean mayNeedRows =
          later.contains(other)
              && (facts.tablesRead().contains("") || !facts.tablesWritten().isEmpty());
      if (!other.equals(writer.step) && (sameTable || mayNeedRows)) {
        return true;
      }
    }
    return !subject.analysis.hasOneCopy(writer.step);
  }
}
