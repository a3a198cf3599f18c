package flowopt.ui.dialog;

import flowopt.BadInputException;
import flowopt.analysis.AssertedFact;
import flowopt.analysis.Assertion;
import flowopt.ktr.Step;
import flowopt.report.diagram.Labels;
import flowopt.ui.Messages;
import flowopt.ui.session.Session;
import flowopt.ui.widgets.Controls;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;

/** The controls that add a mark to a step. */
final class MarkForm {
  private static final int NAME_WIDTH = 220;

  private final Session session;
  private final List<String> names = new ArrayList<>();
  private final Combo step;
  private final Combo later;
  private final Combo fact;
  private final Text fields;
  private final Button[] buttons = new Button[3];

  MarkForm(Composite parent, Session session) {
    this.session = session;
    session.flow().steps().stream().map(Step::name).forEach(names::add);
    List<String> labels = new ArrayList<>(names);
    labels.replaceAll(name -> Labels.shorten(name, NAME_WIDTH));
    List<String> meanings = new ArrayList<>();
    for (AssertedFact each : AssertedFact.offered()) {
      meanings.add(each.meaning());
    }
    Composite form = Controls.row(parent, 3);
    Controls.label(form, "mark.step");
    step = Controls.choice(form, "mark.step", labels);
    buttons[0] = Controls.button(form, "mark.pin", this::pin);
    Controls.label(form, "mark.later");
    later = Controls.choice(form, "mark.later", labels);
    later.select(Math.min(1, names.size() - 1));
    buttons[1] = Controls.button(form, "mark.add", () -> session.attempt(this::order));
    Controls.label(form, "mark.fact");
    fact = Controls.choice(form, "mark.fact", meanings);
    buttons[2] = Controls.button(form, "mark.assert", this::assume);
    Controls.label(form, "mark.fields");
    fields = Controls.field(form, "mark.fields");
    fact.addListener(SWT.Selection, event -> refresh());
    fields.addListener(SWT.DefaultSelection, event -> assume());
  }

  void refresh() {
    boolean usable = session.acceptsEdits() && !names.isEmpty();
    Controls.enable(usable, buttons);
    fields.setEnabled(usable && chosenFact().takesFields());
    fields.setMessage(fields.getEnabled() ? Messages.get("mark.fieldsHint") : "");
  }

  void choose(String name) {
    if (names.contains(name)) {
      step.select(names.indexOf(name));
    }
  }

  private AssertedFact chosenFact() {
    return AssertedFact.offered().get(fact.getSelectionIndex());
  }

  private String chosen(Combo steps) {
    return names.get(steps.getSelectionIndex());
  }

  private void pin() {
    String name = chosen(step);
    session.mark(marks -> marks.pin(name));
  }

  private void order() {
    String first = chosen(step);
    String second = chosen(later);
    if (first.equals(second)) {
      throw new BadInputException(Messages.get("mark.itself"));
    }
    session.mark(marks -> marks.before(first, second));
  }

  private void assume() {
    AssertedFact chosen = chosenFact();
    String list = chosen.takesFields() ? ":" + fields.getText() : "";
    Assertion assertion = Assertion.parse(chosen(step), chosen.id() + list);
    session.mark(marks -> marks.assume(assertion));
  }
}
