package flowopt.plugin.steps.join;

import flowopt.plugin.steps.AdaptiveDialog;
import flowopt.plugin.steps.Messages;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.TableItem;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.ui.core.widget.ColumnInfo;
import org.pentaho.di.ui.core.widget.TableView;

/** Edits an Adaptive multiway join: a table with a line for each stream. */
public class AdaptiveJoinDialog extends AdaptiveDialog {
  /** The table's own first column holds the line numbers. */
  private static final int STEP = 1;

  private static final int KEYS = 2;
  private static final int TIME = 3;
  private static final int SIZE = 4;
  private static final int UNIT = 5;
  private static final int LEAST_COLUMN_WIDTH = 130;
  private static final String FIRST_WINDOW_SIZE = "10000";

  private final AdaptiveJoinMeta meta;

  public AdaptiveJoinDialog(Shell parent, Object meta, TransMeta flow, String name) {
    super(parent, meta, flow, name, "Join.Name");
    this.meta = (AdaptiveJoinMeta) meta;
  }

  @Override
  public Form createForm(StepMeta step) {
    String[] hops = transMeta.getPrevStepNames(step);
    List<JoinInput> lines = withNewHops(hops);
    note("Join.Dialog.Streams");
    TableView table =
        new TableView(
            transMeta,
            shell,
            SWT.BORDER | SWT.FULL_SELECTION | SWT.MULTI,
            columns(hops),
            lines.size(),
            event -> {},
            props);
    table.setLayoutData(filling());
    for (int i = 0; i < lines.size(); i++) {
      TableItem item = table.getTable().getItem(i);
      item.setText(STEP, lines.get(i).getStepName());
      item.setText(KEYS, lines.get(i).getKeyFields());
      item.setText(TIME, lines.get(i).getTimeField());
      item.setText(SIZE, lines.get(i).getWindowSize());
      item.setText(UNIT, lines.get(i).getWindowUnit());
    }
    table.setRowNums();
    table.optWidth(true);
    for (int column = STEP; column <= UNIT; column++) {
      int width = table.getTable().getColumn(column).getWidth();
      table.getTable().getColumn(column).setWidth(Math.max(width, LEAST_COLUMN_WIDTH));
    }
    note("Join.Dialog.Help");
    return new Form() {
      /** Half-filled settings are allowed, since injection may supply the rest. */
      @Override
      public @Nullable String objection() {
        return null;
      }

      @Override
      public void store() {
        meta.setInputs(read(table));
      }
    };
  }

  /** A hop that is not listed yet gets a line, filled in like the one before it. */
  private List<JoinInput> withNewHops(String[] hops) {
    List<JoinInput> lines = new ArrayList<>(meta.getInputs());
    for (String hop : hops) {
      if (lines.stream().noneMatch(line -> line.getStepName().equalsIgnoreCase(hop))) {
        JoinInput line = new JoinInput();
        line.setWindowSize(FIRST_WINDOW_SIZE);
        line = lines.isEmpty() ? line : lines.get(lines.size() - 1).copy();
        line.setStepName(hop);
        lines.add(line);
      }
    }
    return lines;
  }

  private ColumnInfo[] columns(String[] hops) {
    ColumnInfo keys = choices("Join.Dialog.Keys", new String[0]);
    ColumnInfo time = choices("Join.Dialog.Time", new String[0]);
    keys.setComboValuesSelectionListener((item, row, column) -> fieldsOf(item.getText(STEP)));
    time.setComboValuesSelectionListener((item, row, column) -> fieldsOf(item.getText(STEP)));
    ColumnInfo size = new ColumnInfo(Messages.get("Join.Dialog.Size"), ColumnInfo.COLUMN_TYPE_TEXT);
    size.setUsingVariables(true);
    return new ColumnInfo[] {
      choices("Join.Dialog.Step", hops),
      keys,
      time,
      size,
      choices("Join.Dialog.Unit", WindowUnit.ids())
    };
  }

  private static ColumnInfo choices(String titleKey, String[] values) {
    return new ColumnInfo(Messages.get(titleKey), ColumnInfo.COLUMN_TYPE_CCOMBO, values, false);
  }

  /** Where Kettle cannot tell, nothing is offered, and names can still be typed. */
  private String[] fieldsOf(String stepName) {
    try {
      return transMeta.getStepFields(stepName).getFieldNames();
    } catch (KettleStepException e) {
      return new String[0];
    }
  }

  private static List<JoinInput> read(TableView table) {
    List<JoinInput> inputs = new ArrayList<>();
    int count = table.nrNonEmpty();
    for (int i = 0; i < count; i++) {
      TableItem item = table.getNonEmpty(i);
      JoinInput input = new JoinInput();
      input.setStepName(item.getText(STEP));
      input.setKeyFields(item.getText(KEYS));
      input.setTimeField(item.getText(TIME));
      input.setWindowSize(item.getText(SIZE));
      input.setWindowUnit(item.getText(UNIT));
      inputs.add(input);
    }
    return inputs;
  }
}
