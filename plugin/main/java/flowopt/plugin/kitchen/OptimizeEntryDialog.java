package flowopt.plugin.kitchen;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.MessageBox;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.i18n.BaseMessages;
import org.pentaho.di.job.JobMeta;
import org.pentaho.di.job.entry.JobEntryDialogInterface;
import org.pentaho.di.job.entry.JobEntryInterface;
import org.pentaho.di.repository.Repository;
import org.pentaho.di.ui.core.gui.GUIResource;
import org.pentaho.di.ui.core.widget.ComboVar;
import org.pentaho.di.ui.core.widget.TextVar;
import org.pentaho.di.ui.job.entry.JobEntryDialog;
import org.pentaho.di.ui.repository.dialog.SelectObjectDialog;

/** The job entry's dialog. Kettle finds it by its name. */
public class OptimizeEntryDialog extends JobEntryDialog implements JobEntryDialogInterface {
  private static final int MARGIN = 12;
  private static final int FIELD_WIDTH = 520;
  private static final int BUTTON_WIDTH = 90;
  private static final int COLUMNS = 3;

  private final OptimizeEntry entry;
  private final Map<Setting, Supplier<String>> fields = new EnumMap<>(Setting.class);
  private final Map<Setting, Label> hints = new EnumMap<>(Setting.class);
  private final Map<Control, Setting> inputs = new HashMap<>();
  private boolean accepted;

  public OptimizeEntryDialog(Shell parent, JobEntryInterface entry, Repository rep, JobMeta job) {
    super(parent, entry, rep, job);
    this.entry = (OptimizeEntry) entry;
  }

  @Override
  public @Nullable JobEntryInterface open() {
    shell = new Shell(getParent(), SWT.DIALOG_TRIM | SWT.RESIZE | SWT.APPLICATION_MODAL);
    props.setLook(shell);
    // JobDialog.setShellImage would add a Help button that needs another layout.
    shell.setImage(GUIResource.getInstance().getImagesJobentriesSmall().get(OptimizeEntry.ID));
    shell.setText(Messages.get("Entry.Name"));
    GridLayout grid = new GridLayout(COLUMNS, false);
    grid.marginWidth = MARGIN;
    grid.marginHeight = MARGIN;
    shell.setLayout(grid);

    label(Messages.get("Label.name"));
    Text name = across(new Text(shell, SWT.BORDER), 2);
    name.setData("name");
    name.setText(entry.getName() == null ? "" : entry.getName());
    for (Setting setting : Setting.values()) {
      addRow(setting);
    }
    Composite buttons = new Composite(shell, SWT.NONE);
    buttons.setLayout(new GridLayout(2, true));
    buttons.setLayoutData(new GridData(SWT.END, SWT.END, true, true, COLUMNS, 1));
    props.setLook(buttons);
    shell.setDefaultButton(button(buttons, "System.Button.OK", () -> accept(name.getText())));
    button(buttons, "System.Button.Cancel", shell::dispose);

    refresh();
    shell.pack();
    shell.setMinimumSize(shell.getSize());
    name.selectAll();
    shell.open();
    while (!shell.isDisposed()) {
      if (!getParent().getDisplay().readAndDispatch()) {
        getParent().getDisplay().sleep();
      }
    }
    return accepted ? entry : null;
  }

  private void addRow(Setting setting) {
    label(setting.label());
    if (setting.choices().isEmpty()) {
      TextVar text = across(new TextVar(jobMeta, shell, SWT.SINGLE | SWT.BORDER), 1);
      text.setData(setting.tag());
      text.setText(entry.get(setting));
      fields.put(setting, text::getText);
      inputs.put(text, setting);
      inputs.put(button(shell, "System.Button.Browse", () -> browse(setting, text)), setting);
    } else {
      CCombo combo = across(new ComboVar(jobMeta, shell, SWT.BORDER), 2).getCComboWidget();
      combo.setData(setting.tag());
      combo.setItems(setting.choices().toArray(new String[0]));
      combo.setVisibleItemCount(setting.choices().size());
      combo.setText(entry.get(setting));
      combo.addListener(SWT.Modify, event -> refresh());
      fields.put(setting, combo::getText);
    }
    if (setting == Setting.COSTS || setting == Setting.CHECK || setting == Setting.RESULT) {
      label("");
      hints.put(setting, across(new Label(shell, SWT.NONE), 2));
    }
  }

  /** Says what each choice does, and greys out the file that it does not read. */
  private void refresh() {
    OptimizeEntry draft = draft();
    String costs = draft.resolved(Setting.COSTS, jobMeta);
    boolean known = Setting.COSTS.choices().contains(costs);
    hint(Setting.COSTS, known ? costs : "variable");
    String check = draft.resolved(Setting.CHECK, jobMeta);
    hint(Setting.CHECK, Setting.CHECK.choices().contains(check) ? check : "variable");
    hint(Setting.RESULT, inRepository() ? "repository" : "file");
    boolean readsFile = !known || OptimizeEntry.readsFile(costs);
    inputs.forEach(
        (input, setting) -> input.setEnabled(setting != Setting.COSTS_FILE || readsFile));
  }

  private void hint(Setting setting, String value) {
    Objects.requireNonNull(hints.get(setting)).setText(Messages.get("Hint." + value));
  }

  private boolean inRepository() {
    return draft().resolved(Setting.LOCATION, jobMeta).equals("repository");
  }

  private void browse(Setting setting, TextVar text) {
    boolean isFlow = setting == Setting.TRANSFORMATION || setting == Setting.RESULT;
    String chosen = isFlow && inRepository() && rep != null ? fromRepository() : fromDisk(setting);
    if (chosen != null) {
      text.setText(chosen);
    }
  }

  private @Nullable String fromRepository() {
    SelectObjectDialog dialog = new SelectObjectDialog(shell, rep, true, false);
    String name = dialog.open();
    return name == null ? null : dialog.getDirectory().getPath().replaceFirst("/?$", "/") + name;
  }

  private @Nullable String fromDisk(Setting setting) {
    boolean written = setting == Setting.RESULT || setting == Setting.REPORT;
    FileDialog dialog = new FileDialog(shell, written ? SWT.SAVE : SWT.OPEN);
    String pattern =
        setting == Setting.REPORT ? "*.html" : setting == Setting.COSTS_FILE ? "*" : "*.ktr";
    dialog.setFilterExtensions(new String[] {pattern});
    return dialog.open();
  }

  private OptimizeEntry draft() {
    OptimizeEntry draft = new OptimizeEntry();
    fields.forEach((setting, text) -> draft.set(setting, text.get()));
    return draft;
  }

  private void accept(String name) {
    Optional<String> problem =
        name.trim().isEmpty()
            ? Optional.of(Messages.get("Problem.Empty", Messages.get("Label.name")))
            : draft().problem(jobMeta, false);
    if (problem.isPresent()) {
      MessageBox box = new MessageBox(shell, SWT.OK | SWT.ICON_WARNING);
      box.setText(shell.getText());
      box.setMessage(problem.get());
      box.open();
      return;
    }
    String before = entry.getXML();
    entry.setName(name);
    fields.forEach((setting, text) -> entry.set(setting, text.get()));
    if (!entry.getXML().equals(before)) {
      entry.setChanged();
    }
    accepted = true;
    shell.dispose();
  }

  private void label(String text) {
    Label label = new Label(shell, SWT.NONE);
    label.setText(text);
    props.setLook(label);
  }

  private <T extends Control> T across(T control, int columns) {
    GridData data = new GridData(SWT.FILL, SWT.CENTER, true, false, columns, 1);
    data.widthHint = FIELD_WIDTH;
    control.setLayoutData(data);
    props.setLook(control);
    return control;
  }

  private static Button button(Composite parent, String kettleKey, Runnable action) {
    Button button = new Button(parent, SWT.PUSH);
    button.setData(kettleKey);
    button.setText(BaseMessages.getString(kettleKey));
    int width = Math.max(BUTTON_WIDTH, button.computeSize(SWT.DEFAULT, SWT.DEFAULT).x);
    button.setLayoutData(new GridData(width, SWT.DEFAULT));
    button.addListener(SWT.Selection, event -> action.run());
    return button;
  }
}
