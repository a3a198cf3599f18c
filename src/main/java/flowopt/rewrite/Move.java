package flowopt.rewrite;

import flowopt.analysis.Veto;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** One application of a rule, in words for the user. */
public final class Move {
  private static final int NAMES_SHOWN = 4;

  private final List<Change> changes;
  private final List<String> caveats;
  private final List<SortBound> bounds;
  private final double savedNanos;
  private String rule = "";

  /** What happened to one step. */
  public static final class Change {
    private final String step;
    private final String what;
    private final String why;
    private final String brief;
    private final List<String> acts;

    /** Both texts are clauses with no capital and no full stop. The first starts with the step. */
    public Change(String step, String what, String why) {
      this(step, what, why, what, Collections.emptyList());
    }

    public Change(String step, String what, String why, String brief, List<String> acts) {
      this.acts = acts;
      this.brief = brief;
      this.step = step;
      this.what = what;
      this.why = why;
    }

    public String step() {
      return step;
    }

    public String what() {
      return what;
    }

    /** As {@link #what}, without its lists of steps. */
    public String inBrief() {
      return brief;
    }

    /** What keeps this change out of the next plan. */
    public Veto veto() {
      return new Veto(acts, what);
    }

    /** Why the result stays the same. */
    public String why() {
      return why;
    }
  }

  /** A sort that was crossed because it is stable while its input fits its buffer. */
  public static final class SortBound {
    private final String sort;
    private final long bufferRows;
    private final double expectedRows;

    public SortBound(String sort, long bufferRows, double expectedRows) {
      this.sort = sort;
      this.bufferRows = bufferRows;
      this.expectedRows = expectedRows;
    }

    public String sort() {
      return sort;
    }

    public long bufferRows() {
      return bufferRows;
    }

    /** The rows that reached the sort before the move. */
    public double expectedRows() {
      return expectedRows;
    }
  }

  public Move(
      List<Change> changes, List<String> caveats, List<SortBound> bounds, double savedNanos) {
    this.changes = Collections.unmodifiableList(new ArrayList<>(changes));
    this.caveats = Collections.unmodifiableList(new ArrayList<>(caveats));
    this.bounds = Collections.unmodifiableList(new ArrayList<>(bounds));
    this.savedNanos = savedNanos;
  }

  /** A move whose saving the planner works out from the whole flow. */
  public static Move of(Change change, List<String> caveats) {
    return new Move(
        Collections.singletonList(change), caveats, Collections.emptyList(), Double.NaN);
  }

  /** The same move, all of whose changes one veto of this act switches off. */
  Move being(String act) {
    List<Change> named = new ArrayList<>(changes);
    named.replaceAll(
        old -> new Change(old.step, old.what, old.why, old.brief, Collections.singletonList(act)));
    return new Move(named, caveats, bounds, savedNanos);
  }

  Move madeBy(Class<?> maker, double nanos) {
    Move move = new Move(changes, caveats, bounds, nanos);
    move.rule = maker.getSimpleName();
    return move;
  }

  /** The first few names, and how many more there are. */
  public static String list(Collection<?> names) {
    String shown =
        names.stream().limit(NAMES_SHOWN).map(Object::toString).collect(Collectors.joining(", "));
    return names.size() > NAMES_SHOWN
        ? shown + " and " + (names.size() - NAMES_SHOWN) + " more"
        : shown;
  }

  /** The name of the rule that made it. */
  public String rule() {
    return rule;
  }

  public List<Change> changes() {
    return changes;
  }

  /** What differs within the promise, such as rows that can no longer fail a step. */
  public List<String> caveats() {
    return caveats;
  }

  public List<SortBound> bounds() {
    return bounds;
  }

  /** Work saved in a full-size run. Negative if the move only opens the way for a later one. */
  public double savedNanos() {
    return savedNanos;
  }
}
