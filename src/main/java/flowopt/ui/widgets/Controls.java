package flowopt.ui.widgets;

import flowopt.ui.Messages;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** Makes the dialog's controls. Each carries its message key as its data, which names it. */
public final class Controls {
  /** The width asked for by controls whose content, such as a long name, must not set it. */
  private static final int NARROW = 60;

  private static final int GAP = 6;

  private Controls() {}

  public static Composite panel(Composite parent, int columns) {
    Composite panel = new Composite(parent, SWT.NONE);
    GridLayout layout = new GridLayout(columns, false);
    layout.marginWidth = 0;
    layout.marginHeight = 0;
    panel.setLayout(layout);
    return panel;
  }

  public static Composite row(Composite parent, int columns) {
    return wide(panel(parent, columns));
  }

  public static SashForm split(Composite parent, int direction) {
    SashForm split = filling(new SashForm(parent, direction));
    split.setSashWidth(2 * GAP);
    return split;
  }

  public static <T extends Control> T wide(T control) {
    GridData data = new GridData(SWT.FILL, SWT.CENTER, true, false);
    data.widthHint = NARROW;
    control.setLayoutData(data);
    return control;
  }

  public static <T extends Control> T filling(T control) {
    GridData data = new GridData(SWT.FILL, SWT.FILL, true, true);
    data.widthHint = NARROW;
    data.heightHint = NARROW;
    control.setLayoutData(data);
    return control;
  }

  public static Label label(Composite parent, String key) {
    Label label = new Label(parent, SWT.NONE);
    label.setText(Messages.get(key));
    return label;
  }

  /** A label that wraps. */
  public static Label note(Composite parent, String key) {
    Label label = wide(new Label(parent, SWT.WRAP));
    label.setText(Messages.get(key));
    return named(label, key);
  }

  /** Changes a label that wraps, and makes room for it. */
  public static void setNote(Label label, String text) {
    if (!label.getText().equals(Messages.literal(text))) {
      label.setText(Messages.literal(text));
      label.getShell().layout(new Control[] {label});
    }
  }

  public static Button button(Composite parent, String key, Runnable action) {
    return button(parent, SWT.PUSH, key, action);
  }

  public static Button button(Composite parent, int style, String key, Runnable action) {
    Button button = new Button(parent, style);
    button.setText(Messages.get(key));
    button.setLayoutData(new GridData(SWT.FILL, SWT.CENTER, false, false));
    button.addListener(SWT.Selection, event -> action.run());
    return named(button, key);
  }

  public static Text field(Composite parent, String key) {
    return named(wide(new Text(parent, SWT.BORDER)), key);
  }

  public static Combo choice(Composite parent, String key, List<String> items) {
    Combo combo = wide(new Combo(parent, SWT.READ_ONLY));
    combo.setItems(items.toArray(new String[0]));
    combo.select(0);
    return named(combo, key);
  }

  /** Text to read, scroll and copy. */
  public static StyledText prose(Composite parent, String key) {
    StyledText text =
        filling(new StyledText(parent, SWT.BORDER | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL));
    text.setMargins(GAP, GAP, GAP, GAP);
    text.setAlwaysShowScrollBars(false);
    return named(text, key);
  }

  public static void setProse(StyledText view, List<String> lines) {
    String text = String.join("\n", lines);
    if (!view.getText().equals(text)) {
      view.setText(text);
    }
  }

  public static void enable(boolean enabled, Control... controls) {
    for (Control control : controls) {
      control.setEnabled(enabled);
    }
  }

  public static <T extends Control> T named(T control, String key) {
    control.setData(key);
    return control;
  }
}
