package flowopt.testing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.TabFolder;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Widget;

/**
 * Works the dialog from another thread, as a user would: it waits until a control is visible and
 * enabled. Controls are named by their message keys. It needs nothing but SWT, to run inside Spoon.
 */
public final class Robot {
  private static final Duration GLANCE = Duration.ofMillis(25);

  private final Display display;
  private final Duration patience;

  public Robot(Display display, Duration patience) {
    this.patience = patience;
    this.display = display;
  }

  /** Asks on the UI thread. */
  public <T> T ask(Supplier<T> question) {
    return CompletableFuture.supplyAsync(question, display::asyncExec).join();
  }

  public void act(Runnable action) {
    CompletableFuture.runAsync(action, display::asyncExec).join();
  }

  public void await(String what, BooleanSupplier condition) {
    long end = System.nanoTime() + patience.toNanos();
    while (!ask(condition::getAsBoolean)) {
      if (System.nanoTime() - end > 0) {
        throw new AssertionError(
            "Waited in vain for " + what + "; the labels say " + ask(this::labels));
      }
      LockSupport.parkNanos(GLANCE.toNanos());
    }
  }

  private List<String> labels() {
    return controls().filter(Label.class::isInstance).map(Robot::textOf).toList();
  }

  /** For the UI thread. */
  public Stream<Control> controls() {
    return Stream.of(display.getShells()).filter(s -> s.getParent() != null).flatMap(Robot::within);
  }

  private static Stream<Control> within(Control control) {
    Control[] children = control instanceof Composite all ? all.getChildren() : new Control[0];
    return Stream.concat(Stream.of(control), Stream.of(children).flatMap(Robot::within));
  }

  /** For the UI thread. */
  public Stream<Control> named(String key) {
    return controls().filter(control -> key.equals(control.getData()));
  }

  public <T extends Control> T usable(String key, Class<T> type) {
    await(key, () -> named(key).anyMatch(control -> control.isVisible() && control.isEnabled()));
    return ask(() -> type.cast(named(key).findFirst().orElseThrow()));
  }

  public boolean isEnabled(String key) {
    return ask(() -> named(key).findFirst().orElseThrow().isEnabled());
  }

  public void click(String key) {
    Button button = usable(key, Button.class);
    fire(button, () -> button.setSelection(!button.getSelection()));
  }

  /**
   * Change and event are one, as for a user. Does not wait for listeners, which may run a dialog.
   */
  private void fire(Widget widget, Runnable change) {
    display.asyncExec(
        () -> {
          change.run();
          widget.notifyListeners(SWT.Selection, new Event());
        });
    act(() -> {});
  }

  private void fire(Widget widget) {
    fire(widget, () -> {});
  }

  public void tab(int index) {
    TabFolder tabs = usable("tabs", TabFolder.class);
    fire(tabs, () -> tabs.setSelection(index));
  }

  public void type(String key, String text) {
    Control field = usable(key, Control.class);
    act(
        field instanceof Combo combo
            ? () -> combo.setText(text)
            : () -> ((Text) field).setText(text));
  }

  public void choose(String key, String item) {
    Combo combo = usable(key, Combo.class);
    fire(combo, () -> combo.select(List.of(combo.getItems()).indexOf(item)));
  }

  /** Selects the row with this first cell. */
  public void select(String key, String first) {
    Table table = usable(key, Table.class);
    await(first + " in " + key, () -> cells(table, 0).contains(first));
    fire(table, () -> table.select(cells(table, 0).indexOf(first)));
  }

  /** Clicks the button or the box of the first card in a list that holds this text. */
  public void clickCard(String key, String part) {
    await(part + " in " + key, () -> cardButton(key, part).filter(Button::isEnabled).isPresent());
    Button button = ask(() -> cardButton(key, part).orElseThrow());
    fire(button, () -> button.setSelection(!button.getSelection()));
  }

  private Optional<Button> cardButton(String key, String part) {
    Button last = null;
    for (Control control : named(key).flatMap(Robot::within).toList()) {
      if (control instanceof Button button) {
        last = button;
      } else if (control instanceof Label label && label.getText().contains(part)) {
        return Optional.ofNullable(last);
      }
    }
    return Optional.empty();
  }

  public void sort(String key, int column) {
    Table table = usable(key, Table.class);
    fire(ask(() -> table.getColumn(column)));
  }

  public List<String> column(String key, int column) {
    Table table = usable(key, Table.class);
    return ask(() -> cells(table, column));
  }

  private static List<String> cells(Table table, int column) {
    return Stream.of(table.getItems()).map(item -> item.getText(column)).toList();
  }

  /** Waits until the control holds the text, and returns all that it holds. */
  public String read(String key, String part) {
    await("'" + part + "' in " + key, () -> named(key).anyMatch(c -> textOf(c).contains(part)));
    return ask(() -> textOf(named(key).findFirst().orElseThrow()));
  }

  private static String textOf(Control control) {
    if (control instanceof Table table) {
      List<String> rows = new ArrayList<>();
      for (var item : table.getItems()) {
        rows.add(
            String.join(
                " | ",
                IntStream.range(0, table.getColumnCount()).mapToObj(item::getText).toList()));
      }
      return String.join("\n", rows);
    }
    if (control instanceof ScrolledComposite cards) {
      return within(cards.getContent())
          .filter(Label.class::isInstance)
          .map(Robot::textOf)
          .collect(Collectors.joining(" | "));
    }
    return control instanceof Label label ? label.getText() : ((StyledText) control).getText();
  }

  /** Opens the submenus and picks the item, each by the start of its text. */
  public void pick(Menu root, String... path) {
    MenuItem item = null;
    for (String text : path) {
      MenuItem parent = item;
      item = ask(() -> item(parent == null ? root : parent.getMenu(), text));
    }
    fire(item);
  }

  private static MenuItem item(Menu menu, String text) {
    menu.notifyListeners(SWT.Show, new Event());
    return Stream.of(menu.getItems())
        .filter(item -> item.isEnabled() && item.getText().replace("&", "").startsWith(text))
        .findFirst()
        .orElseThrow(() -> new AssertionError("No " + text + " in " + List.of(menu.getItems())));
  }

  /** Waits for the window with this title, closes it, and returns what its labels said. */
  public String dismiss(String title) {
    Supplier<Stream<Control>> windows =
        () -> controls().filter(c -> c instanceof Shell shell && shell.getText().equals(title));
    await(title, () -> windows.get().findAny().isPresent());
    String text = ask(() -> String.join("\n", labels()));
    act(() -> windows.get().toList().forEach(window -> ((Shell) window).close()));
    return text;
  }

  public void awaitClosed() {
    await("the dialog to close", () -> named("tabs").findAny().isEmpty());
  }
}
