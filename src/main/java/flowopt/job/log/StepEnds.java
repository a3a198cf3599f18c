package flowopt.job.log;

import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.log.StepSummary;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * What the ends of a run's steps tell of their work. A step that ran on after its input had ended
 * was busy for at least that long, unless it waited for room in a later step that ran on too.
 */
final class StepEnds {
  /** Stamps are whole seconds, so a shorter time may be none. */
  private static final long MIN_MILLIS = 2_000;

  private static final int DEFAULT_ROW_SET = 10_000;

  private final Flow flow;
  private final Map<Step, End> ends = new LinkedHashMap<>();
  private long start;

  private static final class End {
    long time;
    long written;
    final Set<Integer> copies = new HashSet<>();
  }

  StepEnds(Flow flow) {
    this.flow = flow;
  }

  void start(long now) {
    start = now;
  }

  boolean has(Step step, StepSummary summary) {
    End end = ends.get(step);
    return end != null
        && (summary.copy < 0
            ? end.copies.size() >= step.xml().number("copies", Integer.MAX_VALUE)
            : end.copies.contains(summary.copy));
  }

  void add(Step step, StepSummary summary, long now) {
    End end = ends.computeIfAbsent(step, any -> new End());
    end.time = now;
    end.written += summary.written;
    end.copies.add(summary.copy < 0 ? end.copies.size() : summary.copy);
  }

  /** Adds this run's times, and forgets it. */
  void addTo(Map<String, Long> millis) {
    ends.forEach(
        (step, end) -> {
          long alone = ranOn(step);
          boolean hadRoom = end.written <= flow.xml().number("info/size_rowset", DEFAULT_ROW_SET);
          if (alone >= MIN_MILLIS && (hadRoom || !isHeldUp(step, new HashSet<>()))) {
            millis.merge(step.name(), alone, Long::sum);
          }
        });
    ends.clear();
  }

  private long ranOn(Step step) {
    End own = ends.get(step);
    long inputEnded = start;
    for (Hop hop : flow.inputs(step)) {
      End before = ends.get(hop.from());
      if (before == null) {
        return 0;
      }
      inputEnded = Math.max(inputEnded, before.time);
    }
    return own == null ? 0 : own.time - inputEnded;
  }

  private boolean isHeldUp(Step step, Set<Step> seen) {
    return flow.outputs(step).stream()
        .map(Hop::to)
        .anyMatch(next -> seen.add(next) && (ranOn(next) > 0 || isHeldUp(next, seen)));
  }
}
