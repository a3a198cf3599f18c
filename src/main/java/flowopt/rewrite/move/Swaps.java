package flowopt.rewrite.move;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The way from the present order of a chain to another, by swapping neighbours. */
final class Swaps {
  private final int size;

  /** The position of the earlier of the two, for each swap in turn. */
  private final List<Integer> positions = new ArrayList<>();

  /** No pair is swapped twice, so each order on the way keeps what both ends keep. */
  Swaps(int[] wanted) {
    size = wanted.length;
    List<Integer> order = IntStream.range(0, size).boxed().collect(Collectors.toList());
    for (int place = 0; place < size; place++) {
      for (int at = order.indexOf(wanted[place]); at > place; at--) {
        Collections.swap(order, at - 1, at);
        positions.add(at - 1);
      }
    }
  }

  int[] orderAfter(int count) {
    List<Integer> order = IntStream.range(0, size).boxed().collect(Collectors.toList());
    positions.subList(0, count).forEach(at -> Collections.swap(order, at, at + 1));
    return order.stream().mapToInt(Integer::intValue).toArray();
  }

  /**
   * A number of swaps that gives a bad order where one fewer does not. The last order must be bad.
   */
  int firstBad(Predicate<int[]> isBad) {
    int good = 0;
    int bad = positions.size();
    while (bad - good > 1) {
      int middle = (good + bad) >>> 1;
      if (isBad.test(orderAfter(middle))) {
        bad = middle;
      } else {
        good = middle;
      }
    }
    return bad;
  }

  /** The two pieces that the last of so many swaps exchanges, the one that was ahead first. */
  int[] pairOf(int count) {
    int at = positions.get(count - 1);
    return Arrays.copyOfRange(orderAfter(count - 1), at, at + 2);
  }
}
