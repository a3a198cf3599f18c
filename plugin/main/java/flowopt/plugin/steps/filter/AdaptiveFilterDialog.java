package flowopt.plugin.steps.filter;

import flowopt.adaptive.Pipeline;
import flowopt.plugin.steps.AdaptiveDialog;
import flowopt.plugin.steps.Messages;
import java.util.Collections;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.ui.core.widget.ConditionEditor;

/** Edits an Adaptive filter: a list of conditions, and Kettle's editor for the selected one. */
public class AdaptiveFilterDialog extends AdaptiveDialog {
  private final AdaptiveFilterMeta meta;

  public AdaptiveFilterDialog(Shell parent, Object meta, TransMeta flow, String name) {
    super(parent, meta, flow, name, "Filter.Name");
    this.meta = (AdaptiveFilterMeta) meta;
  }

  @Override
  public Form createForm(StepMeta step) {
    return new FilterForm(step);
  }

  private RowMetaInterface inputFields(StepMeta step) {
    try {
      return transMeta.getPrevStepFields(step);
    } catch (KettleStepException e) {
      showError("Check.NoFields", e);
      return new RowMeta();
    }
  }

  private final class FilterForm implements Form {
    private final List<Condition> conditions = AdaptiveFilterMeta.copies(meta.getConditions());
    private final RowMetaInterface fields;
    private final CCombo trueTarget;
    private final CCombo falseTarget;
    private final org.eclipse.swt.widgets.List list;
    private final Composite editorArea;
    private final Button add;
    private final Button up;
    private final Button down;

    FilterForm(StepMeta step) {
      fields = inputFields(step);
      String[] next = transMeta.getNextStepNames(step);
      trueTarget = choice("Filter.Dialog.True", next, meta.trueTarget().name());
      falseTarget = choice("Filter.Dialog.False", next, meta.falseTarget().name());

      note("Filter.Dialog.Conditions");
      Composite listArea = row(shell, 2);
      list = new org.eclipse.swt.widgets.List(listArea, SWT.BORDER | SWT.V_SCROLL | SWT.H_SCROLL);
      props.setLook(list);
      GridData listSize = filling();
      listSize.horizontalSpan = 1;
      list.setLayoutData(listSize);
      Composite buttons = row(listArea, 1);
      buttons.setLayoutData(new GridData(SWT.FILL, SWT.TOP, false, false));
      add = button(buttons, Messages.get("Filter.Dialog.Add"), this::add);
      button(buttons, Messages.get("Filter.Dialog.Remove"), this::remove);
      up = button(buttons, Messages.get("Filter.Dialog.Up"), () -> move(-1));
      down = button(buttons, Messages.get("Filter.Dialog.Down"), () -> move(1));
      // The list is as tall as its buttons, and the editor gets all the spare room.
      listArea.setLayoutData(new GridData(SWT.FILL, SWT.FILL, true, false, 2, 1));

      note("Filter.Dialog.Editor");
      editorArea = new Composite(shell, SWT.NONE);
      editorArea.setLayout(new FillLayout());
      editorArea.setLayoutData(filling());
      list.addListener(SWT.Selection, event -> edit());
      show(0);
    }

    private int selected() {
      return Math.max(0, list.getSelectionIndex());
    }

    private void add() {
      conditions.add(new Condition());
      show(conditions.size() - 1);
    }

    private void remove() {
      conditions.remove(selected());
      show(selected());
    }

    private void move(int distance) {
      Collections.swap(conditions, selected(), selected() + distance);
      show(selected() + distance);
    }

    private void show(int selection) {
      if (conditions.isEmpty()) {
        conditions.add(new Condition());
      }
      list.removeAll();
      for (int i = 0; i < conditions.size(); i++) {
        list.add(line(i));
      }
      list.setSelection(Math.min(selection, conditions.size() - 1));
      edit();
    }

    private String line(int index) {
      Condition condition = conditions.get(index);
      String text =
          AdaptiveFilterMeta.isBlank(condition)
              ? Messages.get("Filter.Dialog.Blank")
              : condition.toString().trim().replaceAll("\\s+", " ");
      return (index + 1) + ".  " + text;
    }

    /** The editor cannot be given another condition, so each selection gets a new one. */
    private void edit() {
      int index = selected();
      for (Control old : editorArea.getChildren()) {
        old.dispose();
      }
      ConditionEditor editor =
          new ConditionEditor(editorArea, SWT.BORDER, conditions.get(index), fields);
      // It reports some edits before it makes them and others not at all, but it repaints for each.
      editor.addListener(
          SWT.Paint,
          event -> {
            if (!list.getItem(index).equals(line(index))) {
              list.setItem(index, line(index));
            }
          });
      editorArea.layout();
      add.setEnabled(conditions.size() < Pipeline.MAX_FILTERS);
      up.setEnabled(index > 0);
      down.setEnabled(index < conditions.size() - 1);
    }

    @Override
    public @Nullable String objection() {
      for (int i = 0; i < conditions.size(); i++) {
        if (AdaptiveFilterMeta.isBlank(conditions.get(i)) && conditions.size() > 1) {
          show(i);
          return Messages.get("Filter.Warning.Empty", i + 1);
        }
      }
      boolean same =
          !trueTarget.getText().isEmpty()
              && trueTarget.getText().equalsIgnoreCase(falseTarget.getText());
      return same ? Messages.get("Filter.Dialog.SameTarget") : null;
    }

    @Override
    public void store() {
      meta.trueTarget().setName(trueTarget.getText());
      meta.falseTarget().setName(falseTarget.getText());
      meta.setConditions(conditions);
    }
  }
}
