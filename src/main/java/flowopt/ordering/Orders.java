package flowopt.ordering;

/** Rearrangements of an array of tasks. */
final class Orders {
  private Orders() {}

  static int[] reversed(int[] order) {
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

  static void swap(int[] order, int one, int other) {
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
