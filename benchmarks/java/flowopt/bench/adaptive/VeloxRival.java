package flowopt.bench.adaptive;

import flowopt.adaptive.CountedFilters;
import java.util.Arrays;
import java.util.Comparator;

/** Our rendering of Velox's policy: after each batch, sort by all-time cost per dropped row. */
final class VeloxRival extends BatchRival {
  private static final int BATCH_ROWS = 1024;

  VeloxRival(CountedFilters filters) {
    super(filters, BATCH_ROWS);
  }

  @Override
  void endBatch() {
    order =
        Arrays.stream(order)
            .boxed()
            .sorted(
                Comparator.comparingDouble(filter -> time[filter] / Math.max(1, dropped[filter])))
            .mapToInt(Integer::intValue)
            .toArray();
  }
}
