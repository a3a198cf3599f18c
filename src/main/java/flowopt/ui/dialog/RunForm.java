package flowopt.ui.dialog;

import flowopt.BadInputException;
import flowopt.ktr.Element;
import flowopt.profile.sample.RunSettings;
import flowopt.ui.Host;
import flowopt.ui.Messages;
import flowopt.ui.widgets.Controls;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** The sample, the time limit and the parameters of profiling and checking runs. */
final class RunForm {
  private static final int MAX_HEIGHT = 235;
  private static final int MAX_LABEL_WIDTH = 150;

  private final Host host;
  private final Combo sample;
  private final Text timeLimit;
  private final Map<String, Text> parameters = new LinkedHashMap<>();

  RunForm(Composite parent, Host host) {
    this.host = host;
    ScrolledComposite scroller = Controls.wide(new ScrolledComposite(parent, SWT.V_SCROLL));
    Composite form = Controls.panel(scroller, 2);
    Controls.label(form, "run.sample");
    sample = Controls.named(Controls.wide(new Combo(form, SWT.DROP_DOWN)), "run.sample");
    sample.setItems(
        Messages.get("run.automatic"), "10,000", "100,000", "1,000,000", Messages.get("run.all"));
    sample.select(0);
    Controls.label(form, "run.timeLimit");
    timeLimit = Controls.field(form, "run.timeLimit");
    timeLimit.setText(Long.toString(RunSettings.DEFAULT.timeLimit().toMillis() / 1000));
    List<Element> declared = host.flow().xml().all("info/parameters/parameter");
    if (!declared.isEmpty()) {
      Label heading = Controls.wide(Controls.label(form, "run.parameters"));
      heading.setToolTipText(Messages.get("run.parametersTip"));
      ((GridData) heading.getLayoutData()).horizontalSpan = 2;
    }
    declared.forEach(parameter -> addParameter(form, parameter));

    int height = form.computeSize(SWT.DEFAULT, SWT.DEFAULT).y;
    ((GridData) scroller.getLayoutData()).heightHint = Math.min(height, MAX_HEIGHT);
    scroller.setContent(form);
    scroller.setMinHeight(height);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    scroller.setShowFocusedControl(true);
  }

  private void addParameter(Composite form, Element parameter) {
    String name = parameter.text("name");
    Label label = new Label(form, SWT.NONE);
    label.setText(Messages.literal(name + ":"));
    int width = label.computeSize(SWT.DEFAULT, SWT.DEFAULT).x;
    label.setLayoutData(
        new GridData(width > MAX_LABEL_WIDTH ? MAX_LABEL_WIDTH : SWT.DEFAULT, SWT.DEFAULT));
    Text value = Controls.field(form, name);
    value.setMessage(parameter.text("default_value"));
    value.setText(host.variables().getOrDefault(name, ""));
    value.setToolTipText(Messages.literal((name + "\n" + parameter.text("description")).trim()));
    parameters.put(name, value);
  }

  /**
   * The values reach the runs only. The plan must not rest on them, since the transformation will
   * later run with others.
   */
  RunSettings settings() {
    Map<String, String> values = new HashMap<>(host.variables());
    parameters.forEach(
        (name, field) ->
            values.compute(name, (n, old) -> field.getText().isEmpty() ? null : field.getText()));
    RunSettings settings =
        RunSettings.DEFAULT
            .withParameters(values)
            .withTimeLimit(Duration.ofSeconds(count(timeLimit.getText(), 6, "run.badTimeLimit")));
    String rows = sample.getText().trim();
    if (rows.isEmpty() || rows.equalsIgnoreCase(Messages.get("run.automatic"))) {
      return settings;
    }
    return settings.withSample(
        rows.equalsIgnoreCase(Messages.get("run.all"))
            ? Long.MAX_VALUE
            : count(rows, 12, "run.badSample"));
  }

  private static long count(String text, int maxDigits, String complaint) {
    String digits = text.trim().replaceAll("[, ](?=\\d{3})", "");
    if (!digits.matches("[1-9]\\d*") || digits.length() > maxDigits) {
      throw new BadInputException(Messages.get(complaint, text));
    }
    return Long.parseLong(digits);
  }
}
