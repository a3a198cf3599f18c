package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.FlowSettings;
import flowopt.advice.settings.TableWriter;
import flowopt.ktr.Step;
import java.util.List;

/**
 * The copies of a step that changes rows by key get the same key, and wait for each other's locks.
 */
final class WriterInCopies implements Rule {
  @Override
  public List<Advice> at(Subject subject, Step step) {
    TableWriter writer = TableWriter.of(subject.analysis, step).orElse(null);
    long copies = FlowSettings.copiesOf(subject.analysis, step);
    if (writer == null
        || copies == 1
        || !writer.changesRows()
        || writer.commitSize().orElse(1) == 1
        || step.isSpreadOut()
        || subject.analysis.flow().isTransactional()) {
      return emptyList();
    }
    return singletonList(
        new Advice(
            "writer-in-copies",
            Advice.Kind.HANG,
            step.name(),
            step
                + " changes rows by key in "
                + copies
                + " copies, each on its own connection. If a key comes twice, they can wait"
                + " for each other's locks: the run hangs, or the database ends it with a deadlock.",
            "Run it in one copy, or partition it on its key."));
  }
}
