package flowopt.plugin.spoon;

import flowopt.BadInputException;
import flowopt.analysis.AssertedFact;
import flowopt.analysis.Assertion;
import flowopt.analysis.Marks;
import flowopt.analysis.StoredMarks;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Site;
import flowopt.plugin.engine.RunningPdi;
import flowopt.report.diagram.Labels;
import flowopt.ui.Messages;
import flowopt.ui.session.Status;
import java.util.Collections;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.swt.widgets.Display;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.ui.core.dialog.EnterStringDialog;
import org.pentaho.di.ui.spoon.Spoon;
import org.pentaho.di.ui.spoon.trans.StepMenuExtension;

/** The marks of one step, as a part of its context menu that is made anew for each click. */
final class StepMenu {
  private static final String ID = "flowopt-marks";
  private static final int NAME_WIDTH = 400;

  private final Spoon spoon = Spoon.getInstance();
  private final TransMeta meta;
  private final Flow flow;
  private final Marks marks;
  private final String step;

  private StepMenu(TransMeta meta, String step) {
    this.meta = meta;
    this.step = step;
    flow = OpenFlow.of(meta);
    marks = StoredMarks.read(flow);
  }

  static void addTo(Object event) {
    StepMenuExtension click = (StepMenuExtension) event;
    MenuManager parent = (MenuManager) click.getMenu().getManagedObject();
    if (parent.find(ID) != null) {
      parent.remove(ID).dispose();
    }
    MenuManager menu = new MenuManager(Messages.get("menu.marks"), ID);
    TransMeta meta = click.getTransGraph().getTransMeta();
    new StepMenu(meta, click.getTransGraph().getCurrentStep().getName()).fill(menu);
    parent.add(menu);
  }

  private void fill(MenuManager menu) {
    tick(
        menu,
        Messages.get("menu.pin"),
        marks.isPinned(step),
        on -> change(on, m -> on ? m.pin(step) : m.unpin(step)));
    MenuManager order = new MenuManager(Messages.get("menu.before"));
    for (Step other : flow.steps()) {
      String later = other.name();
      if (!later.equals(step)) {
        tick(
            order,
            Labels.shorten(later, NAME_WIDTH),
            marks.successors(step).contains(other.key()),
            on -> change(on, m -> on ? m.before(step, later) : m.withoutBefore(step, later)));
      }
    }
    menu.add(order);
    MenuManager facts = new MenuManager(Messages.get("menu.facts"));
    for (AssertedFact fact : AssertedFact.values()) {
      // A fact that nothing needs is listed only so that it can be taken off.
      if (!fact.isNeeded() && !marks.holds(step, fact)) {
        continue;
      }
      tick(
          facts,
          fact.meaning() + (fact.takesFields() ? "..." : ""),
          marks.holds(step, fact),
          on -> setFact(fact, on));
    }
    menu.add(facts);
  }

  private static void tick(MenuManager menu, String text, boolean on, Consumer<Boolean> change) {
    // JFace takes what follows the last @ for a shortcut.
    String label = Messages.literal(text) + (text.contains("@") ? "@" : "");
    Action action =
        new Action(label, IAction.AS_CHECK_BOX) {
          @Override
          public void run() {
            change.accept(!on);
          }
        };
    action.setChecked(on);
    menu.add(action);
  }

  private void setFact(AssertedFact fact, boolean on) {
    if (!on) {
      change(false, m -> m.retract(step, fact));
    } else if (!fact.takesFields()) {
      change(true, m -> m.assume(new Assertion(step, fact)));
    } else {
      String title = Messages.get("menu.fieldsTitle");
      String fields =
          new EnterStringDialog(spoon.getShell(), "", title, Messages.get("menu.fields")).open();
      if (fields != null) {
        change(true, m -> m.assume(Assertion.parse(step, fact.id() + ":" + fields)));
      }
    }
  }

  /** A new mark is first tried in a plan, off the UI thread, since it may close a cycle. */
  private void change(boolean adds, UnaryOperator<Marks> edit) {
    if (!adds) {
      store(edit);
      return;
    }
    Display display = spoon.getDisplay();
    Thread thread = new Thread(() -> display.asyncExec(attempt(edit)), "flowopt marks");
    thread.setDaemon(true);
    thread.start();
  }

  private Runnable attempt(UnaryOperator<Marks> edit) {
    try {
      Optimization.of(Site.analyse(flow, Collections.emptyMap(), RunningPdi.properties()))
          .withMarks(edit.apply(marks))
          .plan();
      return () -> store(edit);
    } catch (BadInputException e) {
      return () -> ActionMenu.complain("menu.refused", Status.words(e, flow));
    }
  }

  /** The transformation is read again, since the user may have gone on editing. */
  private void store(UnaryOperator<Marks> edit) {
    SpoonHost host = new SpoonHost(spoon, meta);
    Flow now = host.flow();
    host.change(now, StoredMarks.write(now, edit.apply(StoredMarks.read(now))));
  }
}
