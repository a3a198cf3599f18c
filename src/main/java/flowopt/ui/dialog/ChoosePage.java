package flowopt.ui.dialog;

import flowopt.optimizer.Optimization;
import flowopt.ordering.Optimizers;
import flowopt.profile.sample.RunSettings;
import flowopt.report.Figures;
import flowopt.ui.Messages;
import flowopt.ui.session.Contender;
import flowopt.ui.session.Picture;
import flowopt.ui.session.Session;
import flowopt.ui.widgets.Controls;
import flowopt.ui.widgets.DiagramView;
import flowopt.ui.widgets.Grid;
import flowopt.ui.widgets.Palette;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** The optimizer, the flow before and after, and the moves between them. */
final class ChoosePage implements Page {
  private final Session session;
  private final Palette palette;
  private final Combo algorithm;
  private final Button compare;
  private final Button tune;
  private final Button movesOnly;
  private final Button adaptive;
  private final DiagramView before;
  private final DiagramView after;
  private final SashForm lower;
  private final ChangeList changes;
  private final Grid<Contender> contenders;

  ChoosePage(Composite page, Session session, Palette palette, Supplier<RunSettings> settings) {
    this.session = session;
    this.palette = palette;
    Composite top = Controls.row(page, 6);
    Controls.label(top, "choose.algorithm");
    algorithm = Controls.choice(top, "choose.algorithm", Optimizers.names());
    algorithm.setLayoutData(null);
    algorithm.addListener(SWT.Selection, event -> session.useAlgorithm(algorithm.getText()));
    compare = Controls.button(top, "choose.compare", session::compare);
    tune =
        Controls.button(
            top, "choose.tune", () -> session.attempt(() -> session.tune(settings.get())));
    tune.setToolTipText(Messages.get("choose.tuneTip"));
    movesOnly = tick(top, "choose.movesOnly", Optimization::withMovesOnly);
    adaptive = tick(top, "choose.adaptive", Optimization::withAdaptive);

    SashForm split = Controls.split(page, SWT.VERTICAL);
    before = picture(split, "choose.before");
    after = picture(split, "choose.after");
    before.pairWith(after);
    lower = Controls.split(split, SWT.HORIZONTAL);
    changes = new ChangeList(lower, session, palette);
    contenders =
        new Grid<Contender>(lower, "contenders", row -> row.name)
            .text("column.optimizer", 32, row -> row.name)
            .number("column.predicted", 34, ChoosePage::gain, row -> row.workRatio)
            .number("column.solving", 34, ChoosePage::time, row -> row.nanos);
    contenders.on(SWT.Selection, row -> session.useAlgorithm(row.name));
    lower.setWeights(new int[] {60, 40});
    split.setWeights(new int[] {29, 29, 42});
  }

  /** A flow of many rows needs the whole page, so a picture can push the rest aside. */
  private DiagramView picture(SashForm split, String key) {
    Composite panel = Controls.panel(split, 1);
    Controls.note(panel, key);
    DiagramView view = new DiagramView(panel, key + "View", palette);
    view.onOpen(
        () -> {
          for (Control other : split.getChildren()) {
            if (other instanceof Composite && !other.equals(panel)) {
              other.setVisible(!other.getVisible());
            }
          }
          split.layout();
        });
    return view;
  }

  private Button tick(
      Composite parent, String key, BiFunction<Optimization, Boolean, Optimization> set) {
    Button tick = Controls.button(parent, SWT.CHECK, key, () -> {});
    tick.setToolTipText(Messages.get(key + "Tip"));
    tick.addListener(
        SWT.Selection,
        event -> {
          boolean on = tick.getSelection();
          session.edit(old -> set.apply(old, on));
        });
    return tick;
  }

  private static String gain(Contender row) {
    return row.refusal.isEmpty() ? Figures.ratio(row.workRatio) : Messages.get("choose.refuses");
  }

  private static String time(Contender row) {
    return row.refusal.isEmpty() ? Figures.time(row.nanos) : "";
  }

  @Override
  public void refresh() {
    Controls.enable(session.acceptsEdits(), algorithm, compare, movesOnly, adaptive);
    tune.setEnabled(session.acceptsEdits() && session.canTune());
    contenders.show(session.contenders());
    contenders.table.setEnabled(session.acceptsEdits());
    contenders.table.setVisible(!session.contenders().isEmpty());
    lower.layout();
    session.picture().ifPresent(this::show);
  }

  private void show(Picture picture) {
    // While an edit is under way the controls are ahead of the picture. If it fails they go back.
    if (!session.awaited().isPresent()) {
      algorithm.select(algorithm.indexOf(picture.optimization.algorithm()));
      movesOnly.setSelection(picture.optimization.isMovesOnly());
      adaptive.setSelection(picture.optimization.isAdaptive());
    }
    before.show(picture.before);
    after.show(picture.after);
    changes.show(picture);
  }
}
