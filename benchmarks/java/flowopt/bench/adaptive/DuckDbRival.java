package flowopt.bench.adaptive;

import flowopt.adaptive.CountedFilters;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Our rendering of DuckDB's policy: time some batches, try a random swap of neighbours, and keep it
 * if it was faster. If not, that swap's odds of being tried again are halved.
 */
final class DuckDbRival extends BatchRival {
  private static final int BATCH_ROWS = 2048;
  private static final int WARM_UP_BATCHES = 5;
  private static final int TIMED_BATCHES = 20;
  private static final int TRIAL_BATCHES = 10;
  private static final int FULL_ODDS = 100;
  private static final int NO_TRIAL = -1;

  private final SplittableRandom random;
  private final int[] odds;
  private int batches = -WARM_UP_BATCHES;
  private int trial = NO_TRIAL;
  private double since;
  private double meanBefore;

  DuckDbRival(CountedFilters filters, long seed) {
    super(filters, BATCH_ROWS);
    random = new SplittableRandom(seed);
    odds = new int[order.length - 1];
    Arrays.fill(odds, FULL_ODDS);
  }

  @Override
  void endBatch() {
    batches++;
    if (trial != NO_TRIAL && batches == TRIAL_BATCHES) {
      boolean faster = takeMean() < meanBefore;
      odds[trial] = faster ? FULL_ODDS : Math.max(1, odds[trial] / 2);
      if (!faster) {
        swap(trial);
      }
      trial = NO_TRIAL;
    } else if (batches == TIMED_BATCHES) {
      meanBefore = takeMean();
      int position = random.nextInt(odds.length);
      if (random.nextInt(FULL_ODDS) < odds[position]) {
        trial = position;
        swap(trial);
      }
    } else if (batches == 0) {
      since = filters.spent();
    }
  }

  private double takeMean() {
    double mean = (filters.spent() - since) / batches;
    since = filters.spent();
    batches = 0;
    return mean;
  }

  private void swap(int position) {
    int first = order[position];
    order[position] = order[position + 1];
    order[position + 1] = first;
  }
}
