package flowopt.analysis.equivalence;

import flowopt.steps.Digest;
import flowopt.steps.RowOrder;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** The order of a stream's rows. A filter leaves it as it is. Immutable. */
final class Ordering {
  /** The keys that the rows are certain to be sorted on. */
  final List<Cell> keys;

  /** What decides the order for as long as the sorts that fit today do. */
  private final String today;

  /** What decides it on any input, spills included. */
  private final String always;

  private Ordering(List<Cell> keys, String today, String always) {
    this.keys = keys;
    this.today = today;
    this.always = always;
  }

  /** For keys that have no ties, or whose ties may come in any order. */
  static Ordering by(List<Cell> keys) {
    String id = Digest.of(keys.stream().map(Cell::asKey).collect(Collectors.toList()));
    return new Ordering(keys, id, id);
  }

  /** An order that the cause makes of these, whichever rows they have. */
  static Ordering of(String cause, List<Ordering> orders) {
    return new Ordering(
        Collections.emptyList(),
        Digest.of(cause, seen(orders, RowOrder.SEEN)),
        Digest.of(cause, seen(orders, RowOrder.DECISIVE)));
  }

  private static List<String> seen(List<Ordering> orders, RowOrder level) {
    return orders.stream().map(order -> order.seen(level)).collect(Collectors.toList());
  }

  Ordering changedBy(String cause) {
    return of(cause, Collections.singletonList(this));
  }

  /** A sort keeps the order of ties while it fits its buffer. Beyond that, its rows decide. */
  Ordering sorted(List<Cell> sortKeys, String spills, boolean fitsToday) {
    Ordering byKeys = by(sortKeys);
    String exact = Digest.of(byKeys.always, spills, always);
    boolean repeats =
        keys.size() >= sortKeys.size()
            && by(keys.subList(0, sortKeys.size())).always.equals(byKeys.always);
    return new Ordering(
        sortKeys, !fitsToday ? exact : repeats ? today : Digest.of(byKeys.today, today), exact);
  }

  /** This order, known to be sorted on the first keys of another. */
  Ordering keyedLike(Ordering other, int count) {
    return new Ordering(other.keys.subList(0, Math.min(count, other.keys.size())), today, always);
  }

  /** Equal for two orders only if what depends on them so far cannot tell them apart. */
  String seen(RowOrder level) {
    return level == RowOrder.DECISIVE ? always : level == RowOrder.UNSEEN ? "" : today;
  }
}
