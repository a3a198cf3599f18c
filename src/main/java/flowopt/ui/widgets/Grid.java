package flowopt.ui.widgets;

import flowopt.report.diagram.Labels;
import flowopt.report.diagram.Pen;
import flowopt.ui.Messages;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
public final class Grid<T> {
  private static final int MIN_ROOM = 40;

  public final Table table;

  private final List<Function<T, String>> cells = new ArrayList<>();
  private final Set<Integer> nameColumns = new HashSet<>();
  private final List<Integer> weights = new ArrayList<>();
  private final Function<T, String> identity;
  private List<T> given = Collections.emptyList();
  private List<T> shown = Collections.emptyList();
  private @Nullable Comparator<T> order;

  /** The selection follows the row with the same identity when the rows are replaced. */
  public Grid(Composite parent, String key, Function<T, String> identity) {
    this.identity = identity;
    table = Controls.filling(new Table(parent, SWT.BORDER | SWT.SINGLE | SWT.FULL_SELECTION));
    Controls.named(table, key).setHeaderVisible(true);
    table.setMenu(new Menu(table));
    table.addListener(SWT.Resize, event -> shareWidth());
    table.addListener(SWT.MouseHover, event -> tip(table.getItem(new Point(event.x, event.y))));
  }

  public Grid<T> text(String key, int weight, Function<T, String> cell) {
    return column(
        key, SWT.LEFT, weight, cell, Comparator.comparing(cell, String::compareToIgnoreCase));
  }

  /** Text that ends in a step's name. If it is too long it loses its middle, and not its end. */
  public Grid<T> name(String key, int weight, Function<T, String> cell) {
    nameColumns.add(cells.size());
    text(key, weight, cell);
    table.getColumn(cells.size() - 1).addListener(SWT.Resize, event -> write());
    return this;
  }

  /** The first click puts the largest on top, and rows without a figure last. */
  public Grid<T> number(
      String key, int weight, Function<T, String> cell, ToDoubleFunction<T> value) {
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
  public void show(List<T> rows) {
    if (rows != given) {
      given = rows;
      fill();
    }
  }

  public Optional<T> selected() {
    int index = table.getSelectionIndex();
    return index < 0 ? Optional.empty() : Optional.of(shown.get(index));
  }

  public T at(TableItem item) {
    return shown.get(table.indexOf(item));
  }

  /** The event is SWT.Selection, or SWT.DefaultSelection for Enter and a double click. */
  public void on(int event, Consumer<T> action) {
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
      if (selection.equals(Optional.of(identity.apply(shown.get(i))))) {
        table.select(i);
      }
    }
    write();
  }

  private void write() {
    double fontPixels =
        table.getFont().getFontData()[0].getHeight()
            * table.getDisplay().getDPI().y
            / Palette.POINTS_AN_INCH;
    for (int column = 0; column < cells.size(); column++) {
      int room = (int) (table.getColumn(column).getWidth() * Pen.FONT_SIZE / fontPixels);
      for (int i = 0; i < shown.size(); i++) {
        String text = cells.get(column).apply(shown.get(i));
        table
            .getItem(i)
            .setText(
                column,
                nameColumns.contains(column)
                    ? Labels.shorten(text, Math.max(MIN_ROOM, room))
                    : text);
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
      String text = cells.get(i).apply(at(item));
      if (!text.isEmpty()) {
        lines.add(table.getColumn(i).getText() + ": " + text);
      }
    }
    table.setToolTipText(Messages.literal(String.join("\n", lines)));
  }
}
