package flowopt.ui.dialog;

import flowopt.BadInputException;
import flowopt.optimizer.Optimization;
import flowopt.profile.cost.WhatIf;
import flowopt.report.diagram.Ink;
import flowopt.report.diagram.StepCost;
import flowopt.ui.Messages;
import flowopt.ui.session.Session;
import flowopt.ui.widgets.Controls;
import flowopt.ui.widgets.Grid;
import flowopt.ui.widgets.Palette;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import java.util.OptionalDouble;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;

/** Each step's cost, selectivity and share of the time, and the fields that ask "what if". */
final class CostTable {
  private static final int SHARE_COLUMN = 4;
  private static final int ROOM_FOR_FIGURE = 52;
  private static final double NANOS_A_MICRO = 1e3;

  private final Session session;
  private final Palette palette;
  private final Grid<StepCost> grid;
  private final Text cost;
  private final Text selectivity;
  private final Button suppose;
  private final Button reset;

  CostTable(Composite parent, Session session, Palette palette) {
    this.session = session;
    this.palette = palette;
    grid =
        new Grid<StepCost>(parent, "costs", row -> row.step.key())
            .name("column.step", 29, row -> row.step.name())
            .number("column.rows", 13, StepCost::rowsText, row -> row.rows)
            .number("column.cost", 12, StepCost::costText, row -> row.nanosPerRow)
            .number("column.selectivity", 13, StepCost::selectivityText, row -> row.selectivity)
            .number("column.share", 20, StepCost::shareText, row -> row.share)
            .text("column.note", 14, this::note);
    grid.table.addListener(SWT.PaintItem, this::paintBar);

    Composite row = Controls.row(parent, 6);
    Controls.label(row, "whatIf.cost");
    cost = Controls.field(row, "whatIf.cost");
    Controls.label(row, "whatIf.selectivity");
    selectivity = Controls.field(row, "whatIf.selectivity");
    suppose = Controls.button(row, "whatIf.set", this::suppose);
    reset = Controls.button(row, "whatIf.reset", this::reset);
    cost.addListener(SWT.DefaultSelection, event -> suppose());
    selectivity.addListener(SWT.DefaultSelection, event -> suppose());
    grid.on(SWT.Selection, this::select);
    grid.on(SWT.DefaultSelection, step -> cost.setFocus());
  }

  void refresh() {
    session.picture().ifPresent(picture -> grid.show(picture.costs));
    Optional<StepCost> step = grid.selected().filter(row -> session.acceptsEdits());
    Controls.enable(step.isPresent(), cost, suppose);
    selectivity.setEnabled(step.filter(this::hasOwnSelectivity).isPresent());
    cost.setMessage(step.map(StepCost::costText).orElse(Messages.get("whatIf.selectAStep")));
    selectivity.setMessage(step.map(StepCost::selectivityText).orElse(""));
    reset.setEnabled(
        session.acceptsEdits()
            && session.picture().filter(p -> !p.optimization.whatIfs().isEmpty()).isPresent());
  }

  private boolean hasOwnSelectivity(StepCost row) {
    return !Double.isNaN(row.selectivity)
        && session.picture().filter(p -> !p.joins.contains(row.step.key())).isPresent();
  }

  private Optional<WhatIf> supposed(StepCost row) {
    return session
        .picture()
        .flatMap(
            picture ->
                picture.optimization.whatIfs().stream()
                    .filter(figures -> figures.step().equals(row.step.name()))
                    .findFirst());
  }

  private String note(StepCost row) {
    boolean supposed = supposed(row).isPresent();
    if (row.isBottleneck) {
      return Messages.get(supposed ? "note.supposedBottleneck" : "note.bottleneck");
    }
    if (supposed) {
      return Messages.get("note.supposed");
    }
    return row.isMeasured ? "" : Messages.get("note.estimated");
  }

  private void paintBar(Event event) {
    if (event.index == SHARE_COLUMN) {
      StepCost row = grid.at((TableItem) event.item);
      Rectangle cell = ((TableItem) event.item).getBounds(SHARE_COLUMN);
      double largest =
          session
              .picture()
              .map(p -> p.costs.stream().mapToDouble(c -> c.share).max().orElse(1))
              .orElse(1.0);
      int width = (int) Math.ceil(Math.max(0, cell.width - ROOM_FOR_FIGURE) * row.share / largest);
      event.gc.setBackground(palette.of(row.isBottleneck ? Ink.BOTTLENECK : Ink.HOP));
      event.gc.fillRectangle(cell.x + 6, event.y + event.height / 4, width, event.height / 2);
    }
  }

  private void select(StepCost row) {
    Optional<WhatIf> figures = supposed(row);
    cost.setText(figures.map(f -> print(f.nanosPerRow(), NANOS_A_MICRO)).orElse(""));
    selectivity.setText(figures.map(f -> print(f.selectivity(), 1)).orElse(""));
    refresh();
  }

  private void suppose() {
    grid.selected().ifPresent(row -> session.attempt(() -> suppose(row.step.name())));
  }

  private void suppose(String step) {
    WhatIf figures = new WhatIf(step, parse(cost, NANOS_A_MICRO), parse(selectivity, 1));
    session.edit(old -> old.withWhatIf(figures));
  }

  private void reset() {
    cost.setText("");
    selectivity.setText("");
    grid.table.setFocus();
    session.edit(CostTable::withoutWhatIfs);
  }

  private static Optimization withoutWhatIfs(Optimization optimization) {
    Optimization plain = optimization;
    for (WhatIf figures : optimization.whatIfs()) {
      plain =
          plain.withWhatIf(
              new WhatIf(figures.step(), OptionalDouble.empty(), OptionalDouble.empty()));
    }
    return plain;
  }

  private static String print(OptionalDouble value, double unit) {
    return value.isPresent()
        ? new BigDecimal(value.getAsDouble() / unit, MathContext.DECIMAL32)
            .stripTrailingZeros()
            .toPlainString()
        : "";
  }

  /** A blank field leaves the figure alone. */
  private static OptionalDouble parse(Text field, double unit) {
    String text = field.getText().trim();
    if (text.isEmpty()) {
      return OptionalDouble.empty();
    }
    if (!text.matches("\\d*\\.?\\d+")) {
      throw new BadInputException(Messages.get("whatIf.bad", text));
    }
    return OptionalDouble.of(Double.parseDouble(text) * unit);
  }
}
