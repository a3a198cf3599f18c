package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.DatabaseLink;
import flowopt.advice.settings.TableWriter;
import flowopt.analysis.Topology;
import flowopt.ktr.Step;
import flowopt.steps.source.SqlDialect;
import java.util.List;

/** A step sends its rows one by one where a setting would send them together. */
final class NoBatches implements Rule {
  private static final String REWRITE = "rewriteBatchedStatements";

  @Override
  public List<Advice> at(Subject subject, Step step) {
    TableWriter writer =
        TableWriter.of(subject.analysis, step).filter(TableWriter::couldSendBatches).orElse(null);
    if (writer == null
        || subject.isAccelerated(step)
        || !subject.mayGet(step, Subject.MANY_ROWS)
        || !isRemote(writer.link)) {
      return emptyList();
    }
    DatabaseLink link = writer.link;
    boolean splitsBatches = link.hasMySqlDriver() && link.isSpeltOut() && !link.hasOption(REWRITE);
    boolean tooSmall = writer.commitSize().orElse(2) == 1;
    if (writer.sendsBatches() ? !splitsBatches || tooSmall : feedsDatabase(subject, step)) {
      return emptyList();
    }
    String evidence =
        step
            + " makes a round trip for each of "
            + subject.itsRows(step)
            + (writer.sendsBatches() ? ", since MySQL's driver sends a batch row by row." : ".");
    String remedy =
        (writer.sendsBatches() ? "" : writer.batchSwitch() + ". ")
            + (splitsBatches
                ? "Add the option "
                    + REWRITE
                    + " with the value true to the connection "
                    + link
                    + "."
                : "");
    return singletonList(subject.onTime("no-batches", step, 1, evidence, remedy.trim()));
  }

  private static boolean isRemote(DatabaseLink link) {
    return link.dialect() != SqlDialect.H2 && link.dialect() != SqlDialect.SQLITE;
  }

  /** A later step may rely on each row being written when it arrives. */
  private static boolean feedsDatabase(Subject subject, Step step) {
    return Topology.downstream(subject.flow, step).stream()
        .filter(later -> !later.equals(step))
        .map(subject.analysis::facts)
        .anyMatch(facts -> !facts.tablesRead().isEmpty() || !facts.tablesWritten().isEmpty());
  }
}
