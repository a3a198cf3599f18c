package flowopt.profile.measure;

import flowopt.profile.StepTimes;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.StepRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Repeated staged runs on one sample. A cold JIT and a busy machine only ever add time, so the
 * fastest passes are the ones that count.
 */
final class Passes {
  /** By then the JIT has compiled what each row runs through. */
  private static final long WARM_ROWS = 100_000;

  private static final int MIN_PASSES = 3;

  /** A small input would need dozens to get warm, which would hardly change the steps' shares. */
  private static final int MAX_PASSES = 12;

  /** A whole run that takes less has nothing to gain from closer figures. */
  private static final double TRIFLE_NANOS = 250e6;

  private static final double SETTLED = 0.03;

  /** The noise of a single pass, taken from the spread that staged passes usually have. */
  private static final double UNKNOWN_NOISE = 0.12;

  private final List<RunResult> passes = new ArrayList<>();
  private long rows;

  void add(RunResult pass) {
    passes.add(pass);
    rows += pass.steps.values().stream().mapToLong(step -> step.timedRows).max().orElse(0);
  }

  RunResult last() {
    return passes.get(passes.size() - 1);
  }

  int count() {
    return passes.size();
  }

  /** Whether another pass is unlikely to change the timings. */
  boolean haveSettled(boolean wholeInput) {
    if (passes.size() < MIN_PASSES) {
      return false;
    }
    double[] totals =
        fastest(pass -> pass.steps.values().stream().mapToLong(step -> step.rowCpuNanos).sum());
    return rows == 0
        || (wholeInput && totals[0] < TRIFLE_NANOS)
        || passes.size() >= MAX_PASSES
        || (rows >= WARM_ROWS && noise(totals) <= SETTLED);
  }

  StepTimes timesOf(String step) {
    double[] wall = fastest(pass -> perRow(pass.of(step).rowWallNanos, pass.of(step)));
    return new StepTimes(
        last().of(step).timedRows,
        mean(fastest(pass -> perRow(pass.of(step).rowCpuNanos, pass.of(step)))),
        mean(wall),
        mean(fastest(pass -> pass.of(step).fixedNanos)),
        wall.length > 1 ? noise(wall) : UNKNOWN_NOISE);
  }

  private static double perRow(long nanos, StepRun step) {
    return step.timedRows == 0 ? 0 : (double) nanos / step.timedRows;
  }

  /** The fastest third, but two at least, so that there is a spread. */
  private double[] fastest(ToDoubleFunction<RunResult> time) {
    return passes.stream()
        .mapToDouble(time)
        .sorted()
        .limit(Math.max(2, passes.size() / 3))
        .toArray();
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElse(0);
  }

  /** The standard deviation over the mean. */
  private static double noise(double[] values) {
    double mean = mean(values);
    double squares = Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
    return mean == 0 ? 0 : Math.sqrt(squares / (values.length - 1)) / mean;
  }
}
