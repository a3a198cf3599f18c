package flowopt.ui;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.jspecify.annotations.Nullable;

/** A table of objects that fills its width and sorts by a header, or from its context menu. */
final class Grid<T> {
  final Table table;

  private final List<Function<T, String>> cells = new ArrayList<>();
  private final List<Integer> weights = new ArrayList<>();
  private final Function<T, String> identity;
  private List<T> given = Collections.emptyList();
  private List<T> shown = Collections.emptyList();
  private @Nullable Comparator<T> order;

  /** The selection follows the row with the same identity when the rows are replaced. */
  Grid(Composite parent, String key, Function<T, String> identity) {
    this.identity = identity;
    table = Controls.filling(new Table(parent, SWT.BORDER | SWT.SINGLE | SWT.FULL_SELECTION));
    Controls.named(table, key).setHeaderVisible(true);
    table.setMenu(new Menu(table));
    table.addListener(SWT.Resize, event -> shareWidth());
    table.addListener(SWT.MouseHover, event -> tip(table.getItem(new Point(event.x, event.y))));
  }

  Grid<T> text(String key, int weight, Function<T, String> cell) {
    return column(
        key, SWT.LEFT, weight, cell, Comparator.comparing(cell, String::compareToIgnoreCase));
  }

  /** The first click puts the largest on top, and rows without a figure last. */
  Grid<T> number(String key, int weight, Function<T, String> cell, ToDoubleFunction<T> value) {
    return column(
        key, SWT.RIGHT, weight, cell, Comparator.comparingDouble(row -> -value.applyAsDouble(row)));
  }

  private Grid<T> column(
      String key, int align, int weight, Function<T, String> cell, Comparator<T> first) {
    TableColumn column = new TableColumn(table, align);
    column.setText(Messages.get(key));
    int firstDirection = align == SWT.LEFT ? SWT.UP : SWT.DOWN;
    Runnable sort =
        () -> {
          boolean again =
              column.equals(table.getSortColumn()) && table.getSortDirection() == firstDirection;
          table.setSortColumn(column);
          table.setSortDirection(again ? SWT.UP + SWT.DOWN - firstDirection : firstDirection);
          order = again ? first.reversed() : first;
          fill();
        };
    column.addListener(SWT.Selection, event -> sort.run());
    MenuItem item = new MenuItem(table.getMenu(), SWT.PUSH);
    item.setText(Messages.get("grid.sortBy", column.getText()));
    item.addListener(SWT.Selection, event -> sort.run());
    cells.add(cell);
    weights.add(weight);
    return this;
  }

  /** Does nothing if this very list is on show. */
  @SuppressWarnings("ReferenceEquality")
  void show(List<T> rows) {
    if (rows != given) {
      given = rows;
      fill();
    }
  }

  Optional<T> selected() {
    int index = table.getSelectionIndex();
    return index < 0 ? Optional.empty() : Optional.of(shown.get(index));
  }

  T at(TableItem item) {
    return shown.get(table.indexOf(item));
  }

  /** The event is SWT.Selection, or SWT.DefaultSelection for Enter and a double click. */
  void on(int event, Consumer<T> action) {
    table.addListener(event, e -> selected().ifPresent(action));
  }

  private void fill() {
    Optional<String> selection = selected().map(identity);
    shown = new ArrayList<>(given);
    if (order != null) {
      shown.sort(order);
    }
    table.deselectAll();
    table.setItemCount(shown.size());
    for (int i = 0; i < shown.size(); i++) {
      T row = shown.get(i);
      table.getItem(i).setText(cells.stream().map(cell -> cell.apply(row)).toArray(String[]::new));
      if (selection.equals(Optional.of(identity.apply(row)))) {
        table.select(i);
      }
    }
    table.redraw();
  }

  private void shareWidth() {
    int total = weights.stream().mapToInt(Integer::intValue).sum();
    int width = table.getSize().x - 2 * table.getBorderWidth() - table.getVerticalBar().getSize().x;
    for (int i = 0; i < weights.size(); i++) {
      table.getColumn(i).setWidth(Math.max(1, (width - 2) * weights.get(i) / total));
    }
  }

  /** Columns cut long names, so the tip has the whole row. */
  private void tip(@Nullable TableItem item) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; item != null && i < cells.size(); i++) {
      if (!item.getText(i).isEmpty()) {
        lines.add(table.getColumn(i).getText() + ": " + item.getText(i));
      }
    }
    table.setToolTipText(Messages.literal(String.join("\n", lines)));
  }
}
