package flowopt.ordering.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Rearrangements of an array of tasks. */
public final class Orders {
  private Orders() {}

  public static int[] identity(int size) {
    int[] order = new int[size];
    for (int task = 0; task < size; task++) {
      order[task] = task;
    }
    return order;
  }

  /** Turns an order of places in {@code run} into an order of its tasks. */
  public static int[] pick(int[] run, int[] places) {
    int[] order = new int[places.length];
    for (int i = 0; i < places.length; i++) {
      order[i] = run[places[i]];
    }
    return order;
  }

  /** Interleaves two lists by always taking the lesser head, so each keeps its own order. */
  public static <T> List<T> merge(List<T> one, List<T> other, Comparator<T> priority) {
    List<T> merged = new ArrayList<>(one.size() + other.size());
    int i = 0;
    int j = 0;
    while (i < one.size() || j < other.size()) {
      boolean fromOne =
          j == other.size() || (i < one.size() && priority.compare(one.get(i), other.get(j)) <= 0);
      merged.add(fromOne ? one.get(i++) : other.get(j++));
    }
    return merged;
  }

  public static int[] reversed(int[] order) {
    int[] copy = order.clone();
    reverse(copy, 0, copy.length);
    return copy;
  }

  /** Exchanges the neighbouring runs {@code [from, middle)} and {@code [middle, to)}. */
  static void exchange(int[] order, int from, int middle, int to) {
    reverse(order, from, middle);
    reverse(order, middle, to);
    reverse(order, from, to);
  }

  public static void swap(int[] order, int one, int other) {
    int task = order[one];
    order[one] = order[other];
    order[other] = task;
  }

  private static void reverse(int[] order, int from, int to) {
    for (int left = from, right = to - 1; left < right; left++, right--) {
      swap(order, left, right);
    }
  }
}
