package flowopt.ui.widgets;

/** One entry of a {@link CardList}: a text that is shown whole, and one thing to do with it. */
public final class Card {
  /** Equal for the same entry in the next plan, which then keeps the focus. */
  final Object identity;

  public final String title;
  final String body;

  /** For a list of check boxes. */
  final boolean isTicked;

  final Runnable action;

  public Card(Object identity, String title, String body, boolean isTicked, Runnable action) {
    this.identity = identity;
    this.title = title;
    this.body = body;
    this.isTicked = isTicked;
    this.action = action;
  }
}
