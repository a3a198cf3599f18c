package flowopt.ui.dialog;

import flowopt.ui.Messages;
import flowopt.ui.session.Reason;
import flowopt.ui.widgets.Controls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;

/** What holds each step back, in whole sentences under the step's name. */
final class ReasonList {
  private static final int INDENT = 16;

  private final StyledText view;
  private final NavigableMap<Integer, String> stepByOffset = new TreeMap<>();
  private List<Reason> shown = Collections.emptyList();

  /** The listener hears the name of the step among whose reasons the user clicks. */
  ReasonList(Composite parent, Consumer<String> onStep) {
    view = Controls.prose(parent, "reasons");
    view.addListener(
        SWT.MouseUp,
        event -> {
          Map.Entry<Integer, String> step = stepByOffset.floorEntry(view.getCaretOffset());
          onStep.accept(step == null ? "" : step.getValue());
        });
  }

  /** Does nothing if this very list is on show. */
  @SuppressWarnings("ReferenceEquality")
  void show(List<Reason> reasons) {
    if (reasons == shown) {
      return;
    }
    shown = reasons;
    Map<String, List<Reason>> byStep = new LinkedHashMap<>();
    reasons.forEach(each -> byStep.computeIfAbsent(each.step, key -> new ArrayList<>()).add(each));
    StringBuilder text = new StringBuilder();
    List<StyleRange> names = new ArrayList<>();
    stepByOffset.clear();
    byStep.forEach(
        (step, own) -> {
          String name = step.isEmpty() ? Messages.get("reason.wholeFlow") : step;
          stepByOffset.put(text.length(), step);
          names.add(new StyleRange(text.length(), name.length(), null, null, SWT.BOLD));
          text.append(name).append('\n');
          own.forEach(each -> text.append(each.rule).append(": ").append(each.why).append('\n'));
        });
    view.setText(text.toString());
    view.setStyleRanges(names.toArray(new StyleRange[0]));
    view.setLineIndent(0, view.getLineCount(), INDENT);
    view.setLineWrapIndent(0, view.getLineCount(), 2 * INDENT);
    stepByOffset.keySet().forEach(start -> view.setLineIndent(view.getLineAtOffset(start), 1, 0));
  }
}
