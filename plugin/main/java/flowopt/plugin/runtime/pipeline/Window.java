package flowopt.plugin.runtime.pipeline;

/**
 * How many rows an operator tries at once. It closes in on a row that is not plain, leaves that and
 * its neighbours to the stock step, and stays away the longer the more often this happens.
 */
public final class Window {
  private static final int FEWEST_ROWS = 8;
  private static final int FIRST_ROWS = 128;
  private static final int MOST_DOUBLINGS = 9;

  private final int mostRows;
  private final boolean eager;
  private int rows;
  private int failures;
  private long rowsToRest;

  public Window(int mostRows, boolean eager) {
    this.mostRows = mostRows;
    this.eager = eager;
    rows = Math.min(mostRows, FIRST_ROWS);
  }

  public int rows() {
    return rows;
  }

  /** Whether the next row is the stock step's. Each call counts as one such row. */
  public boolean rests() {
    return rowsToRest-- > 0;
  }

  public void succeeded(int tried) {
    rows = Math.min(mostRows, Math.max(rows, 2 * tried));
    failures = tried >= FEWEST_ROWS ? 0 : failures;
  }

  public void failed(int tried) {
    rows = Math.min(mostRows, Math.max(eager ? 1 : FEWEST_ROWS, tried / 4));
    if (tried <= rows) {
      rest(tried);
    }
  }

  /** At least the next so many rows are the stock step's. */
  public void rest(int atLeast) {
    rowsToRest = eager ? atLeast : (long) atLeast << Math.min(MOST_DOUBLINGS, failures);
    failures = Math.min(MOST_DOUBLINGS, failures + 1);
  }
}
