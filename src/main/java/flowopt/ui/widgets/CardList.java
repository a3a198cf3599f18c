package flowopt.ui.widgets;

import flowopt.report.diagram.Ink;
import flowopt.ui.Messages;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleAdapter;
import org.eclipse.swt.accessibility.AccessibleEvent;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** Texts that wrap, which a table's cannot, each beside a button or a check box. */
public final class CardList {
  /** A control cannot be taller than about 32,000 pixels, so a long list comes in pages. */
  private static final int PAGE = 50;

  private static final int SCROLL_STEP = 20;

  private final ScrolledComposite scroller;
  private final Composite content;
  private final Palette palette;
  private final String key;
  private final int style;
  private final List<Button> buttons = new ArrayList<>();
  private List<Card> cards = Collections.emptyList();
  private @Nullable Object source;
  private @Nullable Object used;
  private int first;
  private boolean enabled = true;

  /** The style is SWT.CHECK, or SWT.PUSH for a button with the text of the key plus ".button". */
  public CardList(Composite parent, String key, int style, Palette palette) {
    this.key = key;
    this.style = style;
    this.palette = palette;
    scroller = Controls.filling(new ScrolledComposite(parent, SWT.BORDER | SWT.V_SCROLL));
    Controls.named(scroller, key).setBackground(palette.of(Ink.PAPER));
    content = new Composite(scroller, SWT.NONE);
    content.setBackground(palette.of(Ink.PAPER));
    content.setBackgroundMode(SWT.INHERIT_DEFAULT);
    GridLayout layout = new GridLayout(2, false);
    layout.verticalSpacing = 1;
    content.setLayout(layout);
    scroller.setContent(content);
    scroller.setShowFocusedControl(true);
    scroller.getVerticalBar().setIncrement(SCROLL_STEP);
    scroller.addListener(SWT.Resize, event -> fit());
  }

  /** Does nothing if the cards of this very source are on show. */
  @SuppressWarnings("ReferenceEquality")
  public void show(Object newSource, Supplier<List<Card>> newCards) {
    if (newSource != source) {
      source = newSource;
      cards = newCards.get();
      fill(first < cards.size() ? first : 0);
    }
  }

  /** While an edit is under way a box is ahead of its card. If the edit fails, it goes back. */
  public void setEnabled(boolean usable) {
    boolean returns = usable && !enabled;
    enabled = usable;
    for (int i = 0; i < buttons.size(); i++) {
      Card card = cards.get(first + i);
      buttons.get(i).setEnabled(usable);
      if (usable) {
        buttons.get(i).setSelection(card.isTicked);
      }
      if (returns && card.identity.equals(used)) {
        buttons.get(i).setFocus();
      }
    }
    used = returns ? null : used;
  }

  private void fill(int from) {
    first = from;
    Point origin = scroller.getOrigin();
    for (Control old : content.getChildren()) {
      old.dispose();
    }
    buttons.clear();
    int end = Math.min(cards.size(), first + PAGE);
    cards.subList(first, end).forEach(this::add);
    if (cards.size() > PAGE) {
      Button more = new Button(content, SWT.PUSH);
      more.setText(Messages.get("cards.next", first + 1, end, cards.size()));
      more.setLayoutData(new GridData(SWT.LEFT, SWT.TOP, false, false, 2, 1));
      more.addListener(SWT.Selection, event -> turnTo(end < cards.size() ? end : 0));
    }
    setEnabled(enabled);
    fit();
    scroller.setOrigin(origin);
  }

  private void turnTo(int from) {
    fill(from);
    scroller.setOrigin(0, 0);
    buttons.get(0).setFocus();
  }

  private void add(Card card) {
    Button button = new Button(content, style);
    button.setText(style == SWT.CHECK ? "" : Messages.get(key + ".button"));
    button.setLayoutData(spaced(new GridData(SWT.LEFT, SWT.TOP, false, false, 1, 2)));
    button.setSelection(card.isTicked);
    button.addListener(
        SWT.Selection,
        event -> {
          used = card.identity;
          card.action.run();
        });
    String name = button.getText() + " " + card.title;
    button
        .getAccessible()
        .addAccessibleListener(
            new AccessibleAdapter() {
              @Override
              public void getName(AccessibleEvent event) {
                event.result = name;
              }
            });
    Label title = text(card.title);
    title.setFont(palette.bold);
    spaced((GridData) title.getLayoutData());
    text(card.body);
    buttons.add(button);
  }

  private GridData spaced(GridData data) {
    data.verticalIndent = buttons.isEmpty() ? 0 : SCROLL_STEP / 2;
    return data;
  }

  private Label text(String text) {
    Label label = new Label(content, SWT.WRAP);
    label.setLayoutData(new GridData(SWT.FILL, SWT.TOP, true, false));
    label.setText(Messages.literal(text));
    return label;
  }

  /** The scroll bar's room is always left, so that its coming wraps nothing anew. */
  private void fit() {
    int bar = scroller.getVerticalBar().getSize().x;
    int width = Math.max(1, scroller.getSize().x - 2 * scroller.getBorderWidth() - bar - 2);
    content.setSize(width, content.computeSize(width, SWT.DEFAULT).y);
    content.layout();
  }
}
