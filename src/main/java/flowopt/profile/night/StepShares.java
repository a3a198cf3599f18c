package flowopt.profile.night;

import java.util.LinkedHashMap;
import java.util.Map;

/** The busy times of a transformation's steps over many calls, of which only some were watched. */
public final class StepShares {
  private final Map<String, Long> first = new LinkedHashMap<>();
  private final Map<String, Long> later = new LinkedHashMap<>();
  private long firstNanos;
  private long laterNanos;
  private long unwatchedNanos;

  /** A call that took that long, with the time in which each step was busy. */
  public void add(long nanos, Map<String, Long> busyNanos) {
    boolean isFirst = firstNanos == 0;
    busyNanos.forEach((step, busy) -> (isFirst ? first : later).merge(step, busy, Long::sum));
    firstNanos += isFirst ? nanos : 0;
    laterNanos += isFirst ? 0 : nanos;
  }

  public void addUnwatched(long nanos) {
    unwatchedNanos += nanos;
  }

  /** The first call loads classes and compiles, so the later ones stand for those not watched. */
  public Map<String, Long> millis() {
    Map<String, Long> typical = laterNanos > 0 ? later : first;
    double scale = (double) unwatchedNanos / Math.max(1, laterNanos > 0 ? laterNanos : firstNanos);
    Map<String, Long> all = new LinkedHashMap<>(first);
    later.forEach((step, busy) -> all.merge(step, busy, Long::sum));
    all.replaceAll(
        (step, busy) -> Math.round((busy + scale * typical.getOrDefault(step, 0L)) / 1e6));
    return all;
  }
}
