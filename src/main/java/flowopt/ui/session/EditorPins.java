package flowopt.ui.session;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.analysis.KeptSteps;
import flowopt.analysis.Marks;
import flowopt.ktr.Step;
import flowopt.ui.Messages;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Pins for the steps whose settings the editor cannot change. They hold for every plan of one
 * dialog, but they are not the user's, so they are never stored.
 */
public final class EditorPins {
  private final KeptSteps kept;
  private final Marks stored;

  /** Takes what {@link Host#unchangeableSteps} returns. */
  public EditorPins(Analysis analysis, Map<Step, String> unchangeable) {
    kept = new KeptSteps(analysis, unchangeable);
    stored = analysis.marks();
  }

  Marks withStoredMarks() {
    return kept.pin(stored);
  }

  Marks removeFrom(Marks marks) {
    Marks own = marks;
    for (Step step : kept.reasons().keySet()) {
      own = stored.isPinned(step.name()) ? own : own.unpin(step.name());
    }
    return own;
  }

  /** The same marks, where each of these pins gives its reason and refuses to be removed. */
  List<Mark> explain(List<Mark> marks) {
    return marks.stream().map(this::explain).collect(Collectors.toList());
  }

  private Mark explain(Mark mark) {
    String why = kept.reasons().get(mark.step);
    if (why == null || !mark.isPin()) {
      return mark;
    }
    return new Mark(
        mark.step,
        Messages.get("pin.because", why),
        marks -> {
          throw new BadInputException(Messages.get("pin.stays", mark.step, why));
        });
  }
}
