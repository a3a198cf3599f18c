package flowopt.optimizer.auto;

import flowopt.ktr.Names;
import flowopt.profile.store.RecordedRun;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Whether a run differs so much from what a plan was made for that planning again may pay. */
final class Drift {
  /** A change of a row count by this factor, up or down. */
  static final double ROWS = 1.25;

  /** A smaller change of a row count is chance, or too little work to matter. */
  private static final long MIN_ROWS = 100;

  /** Times are noisy, so a step's must grow by this factor, and by this share of all work. */
  private static final double TIME = 3;

  private static final double SHARE_OF_WORK = 0.5;

  private Drift() {}

  /** The first difference, as a clause for the log. */
  static Optional<String> of(History.Decision decision, RecordedRun run) {
    double growth = decision.headroom > 0 ? Math.min(ROWS, decision.headroom) : ROWS;
    for (Map.Entry<String, RecordedRun.Figures> step : decision.expected.steps.entrySet()) {
      RecordedRun.Figures then = step.getValue();
      RecordedRun.Figures now = run.steps.getOrDefault(step.getKey(), then);
      String name = Names.quote(step.getKey());
      if (differs(then.written, now.written, growth)) {
        return rows(name + " wrote", now.written, then.written);
      }
      for (Map.Entry<String, Long> hop : then.to.entrySet()) {
        long sent = now.to.getOrDefault(hop.getKey(), 0L);
        if (differs(hop.getValue(), sent, growth)) {
          return rows(name + " sent " + Names.quote(hop.getKey()), sent, hop.getValue());
        }
      }
      if (decision.measured
          && now.busyNanos > TIME * then.busyNanos
          && now.busyNanos - then.busyNanos > SHARE_OF_WORK * decision.expected.busyNanos()) {
        return Optional.of(name + " has become much slower");
      }
    }
    return Optional.empty();
  }

  static boolean differs(long then, long now, double growth) {
    return Math.abs(now - then) >= MIN_ROWS && (now > then * growth || now * ROWS < then);
  }

  private static Optional<String> rows(String what, long now, long then) {
    return Optional.of(
        String.format(Locale.ROOT, "%s %,d rows where %,d were expected", what, now, then));
  }
}
