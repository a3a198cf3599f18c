package flowopt.optimizer.auto;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Spares a transformation that one process calls over and over, and that has no plan. While its
 * runs stay short, ever fewer of them are watched. Thread-safe.
 */
public final class Throttle {
  /** Watching and storing a run takes about a hundredth of this. */
  static final long SHORT_NANOS = 1_000_000_000;

  private static final int GROWTH = 8;
  private static final int MAX_PAUSE = 512;
  private static final int MAX_FLOWS = 10_000;

  private final Map<String, Pause> pauses = new LinkedHashMap<>();

  private static final class Pause {
    int length = 1;
    int left;
  }

  /** Counts a run that is about to start, and says whether to leave it unwatched. */
  public synchronized boolean skips(String flow) {
    Pause pause = pauses.get(flow);
    if (pause == null || pause.left == 0) {
      return false;
    }
    pause.left--;
    return true;
  }

  public synchronized void ranWatched(String flow, long wallNanos, boolean hasPlan) {
    Pause pause = pauses.remove(flow);
    if (wallNanos < SHORT_NANOS && !hasPlan) {
      pause = pause == null ? new Pause() : pause;
      pause.length = Math.min(MAX_PAUSE, pause.length * GROWTH);
      pause.left = pause.length;
      pauses.put(flow, pause);
    }
    if (pauses.size() > MAX_FLOWS) {
      pauses.remove(pauses.keySet().iterator().next());
    }
  }

  public synchronized void ranUnwatched(String flow, long wallNanos) {
    if (wallNanos >= SHORT_NANOS) {
      pauses.remove(flow);
    }
  }
}
