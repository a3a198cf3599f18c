package flowopt.plugin.steps;

import flowopt.adaptive.Policy;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.MessageBox;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.i18n.BaseMessages;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.BaseStepMeta;
import org.pentaho.di.trans.step.StepDialogInterface;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.ui.core.dialog.ErrorDialog;
import org.pentaho.di.ui.trans.step.BaseStepDialog;

/** The frame of both dialogs: name, policy, OK and Cancel. Nothing is changed before OK. */
public abstract class AdaptiveDialog extends BaseStepDialog implements StepDialogInterface {
  private static final int MARGIN = 12;
  private static final int BUTTON_WIDTH = 90;
  private static final Point FIRST_SIZE = new Point(820, 640);
  private static final Point LEAST_SIZE = new Point(640, 560);

  private final AdaptiveMeta meta;
  private final String title;
  private boolean accepted;

  /** The widgets that a step adds to the frame. */
  public interface Form {
    /** Why the settings cannot be taken as they are, or null. */
    @Nullable String objection();

    void store();
  }

  public AdaptiveDialog(Shell parent, Object meta, TransMeta flow, String name, String titleKey) {
    super(parent, (BaseStepMeta) meta, flow, name);
    this.meta = (AdaptiveMeta) meta;
    title = Messages.get(titleKey);
  }

  /** Adds to the shell, whose grid has a column of labels and a column of fields. */
  public abstract Form createForm(StepMeta step);

  @Override
  public @Nullable String open() {
    shell = new Shell(getParent(), SWT.DIALOG_TRIM | SWT.RESIZE | SWT.MIN | SWT.MAX);
    props.setLook(shell);
    setShellImage(shell, meta);
    // That also adds a Help button, which leads to a site that knows nothing of these steps.
    for (Control help : shell.getChildren()) {
      help.dispose();
    }
    shell.setText(title);
    GridLayout grid = new GridLayout(2, false);
    grid.marginWidth = MARGIN;
    grid.marginHeight = MARGIN;
    shell.setLayout(grid);

    label("Dialog.Name");
    wStepname = wide(new Text(shell, SWT.BORDER));
    wStepname.setText(stepname);
    CCombo policy = choice("Dialog.Policy", Policy.ids(), meta.getPolicy());
    explain(policy);
    Form form = createForm(transMeta.findStep(stepname));

    Composite buttons = row(shell, 2);
    buttons.setLayoutData(new GridData(SWT.END, SWT.CENTER, true, false, 2, 1));
    Runnable ok = () -> accept(form, policy.getText().trim());
    button(buttons, BaseMessages.getString("System.Button.OK"), ok);
    button(buttons, BaseMessages.getString("System.Button.Cancel"), this::dispose);
    wStepname.addListener(SWT.DefaultSelection, event -> ok.run());

    shell.setMinimumSize(LEAST_SIZE);
    if (props.getScreen(title) == null) {
      Rectangle spoon = getParent().getBounds();
      shell.setSize(FIRST_SIZE);
      shell.setLocation(
          spoon.x + Math.max(0, spoon.width - FIRST_SIZE.x) / 2,
          spoon.y + Math.max(0, spoon.height - FIRST_SIZE.y) / 2);
    } else {
      setSize();
    }
    wStepname.selectAll();
    wStepname.setFocus();
    shell.open();
    Display display = shell.getDisplay();
    while (!shell.isDisposed()) {
      if (!display.readAndDispatch()) {
        display.sleep();
      }
    }
    return accepted ? stepname : null;
  }

  private void explain(CCombo policy) {
    label("Dialog.Blank");
    Label hint = wide(new Label(shell, SWT.NONE));
    Runnable update =
        () ->
            hint.setText(
                Messages.get(
                    Policy.find(policy.getText().trim())
                        .map(known -> "Policy." + known.id())
                        .orElse("Policy.other")));
    policy.addListener(SWT.Modify, event -> update.run());
    update.run();
  }

  private void accept(Form form, String policy) {
    String objection =
        wStepname.getText().trim().isEmpty() ? Messages.get("Dialog.NoName") : form.objection();
    if (objection != null) {
      MessageBox box = new MessageBox(shell, SWT.OK | SWT.ICON_WARNING);
      box.setText(title);
      box.setMessage(objection);
      box.open();
      return;
    }
    try {
      String before = meta.getXML();
      meta.setPolicy(policy);
      form.store();
      meta.searchInfoAndTargetSteps(transMeta.getSteps());
      if (!meta.getXML().equals(before) || !wStepname.getText().equals(stepname)) {
        meta.setChanged();
      }
    } catch (KettleException e) {
      showError("Dialog.NotStored", e);
      return;
    }
    stepname = wStepname.getText();
    accepted = true;
    dispose();
  }

  /** Kettle's error dialog opens as it is made. */
  @SuppressWarnings("CheckReturnValue")
  public final void showError(String key, Exception cause) {
    new ErrorDialog(shell, title, Messages.get(key), cause);
  }

  final Label label(String key) {
    Label label = new Label(shell, SWT.WRAP);
    label.setText(Messages.get(key));
    props.setLook(label);
    return label;
  }

  /** A text across both columns. */
  public final void note(String key) {
    GridData across = new GridData(SWT.FILL, SWT.CENTER, true, false, 2, 1);
    across.verticalIndent = MARGIN / 2;
    across.widthHint = LEAST_SIZE.x / 2;
    label(key).setLayoutData(across);
  }

  public final CCombo choice(String labelKey, String[] items, String value) {
    label(labelKey);
    CCombo combo = wide(new CCombo(shell, SWT.BORDER));
    combo.setItems(items);
    combo.setVisibleItemCount(Policy.values().length);
    combo.setText(value);
    return combo;
  }

  public final Composite row(Composite parent, int columns) {
    Composite row = new Composite(parent, SWT.NONE);
    GridLayout grid = new GridLayout(columns, false);
    grid.marginWidth = 0;
    grid.marginHeight = 0;
    row.setLayout(grid);
    props.setLook(row);
    return row;
  }

  public static Button button(Composite parent, String text, Runnable action) {
    Button button = new Button(parent, SWT.PUSH);
    button.setText(text);
    GridData size = new GridData(SWT.FILL, SWT.TOP, false, false);
    size.widthHint = Math.max(BUTTON_WIDTH, button.computeSize(SWT.DEFAULT, SWT.DEFAULT).x);
    button.setLayoutData(size);
    button.addListener(SWT.Selection, event -> action.run());
    return button;
  }

  /** Takes the spare room across both columns, whatever size its content asks for. */
  public static GridData filling() {
    GridData data = new GridData(SWT.FILL, SWT.FILL, true, true, 2, 1);
    data.widthHint = 0;
    data.heightHint = 0;
    return data;
  }

  private <T extends Control> T wide(T control) {
    control.setLayoutData(new GridData(SWT.FILL, SWT.CENTER, true, false));
    props.setLook(control);
    return control;
  }
}
