package flowopt.optimizer;

import flowopt.ktr.Step;
import flowopt.profile.Profiler;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Forecast;
import flowopt.rewrite.Plan;
import flowopt.steps.Column;
import flowopt.steps.Read;
import flowopt.steps.StepFacts;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Judges a changed plan by a profile of its own. That is steadier than timing whole runs, and tells
 * set-up from work on rows, so it holds for the full input.
 */
final class Reprofile {
  /** Two profiles of one plan seldom differ by less. */
  private static final double MARGIN = 1.03;

  /** The challenger, at the costs that were measured. */
  final Plan measured;

  private final Forecast holder;
  private final int cores;

  Reprofile(Profiler profiler, Plan holder, Plan challenger, int cores) {
    this.cores = cores;
    measured = measure(profiler, challenger);
    // What was not changed costs both plans the same, however the machine's speed has drifted.
    Costs prices = holder.costs();
    for (Step step : challenger.analysis().steps()) {
      double expected = nanosPerRow(challenger, step);
      double found = nanosPerRow(measured, step);
      if (isUnchanged(holder, challenger, step) && expected > 0 && found > 0) {
        prices = prices.with(step, holder.forecast().rate(step).scaled(found / expected));
      }
    }
    this.holder = holder.priced(prices).forecast();
  }

  static Plan measure(Profiler profiler, Plan plan) {
    return plan.priced(plan.costs().remeasured(plan.forecast(), profiler.profile(plan.analysis())));
  }

  private static double nanosPerRow(Plan plan, Step step) {
    Forecast forecast = plan.forecast();
    double rows = Math.max(forecast.input(step).rows(), forecast.rowsOut(step));
    return rows > 0 ? forecast.ownWork(step) / rows : 0;
  }

  private static boolean isUnchanged(Plan holder, Plan challenger, Step step) {
    return holder
        .flow()
        .find(step.name())
        .filter(old -> old.at(step.x(), step.y()).xml().toString().equals(step.xml().toString()))
        .filter(old -> getsTheSame(holder.analysis().facts(old), challenger.analysis().facts(step)))
        .isPresent();
  }

  /** A step's cost depends on the fields that it reads, and a sort's on the whole row. */
  private static boolean getsTheSame(StepFacts was, StepFacts now) {
    return now.blocks() ? was.input().equals(now.input()) : read(was).equals(read(now));
  }

  private static List<Column> read(StepFacts facts) {
    return facts.reads().stream().map(Read::column).collect(Collectors.toList());
  }

  /** The holder's time for a full run over the challenger's. */
  double ratio() {
    return time(holder) / time(measured.forecast());
  }

  boolean challengerIsFaster() {
    return ratio() > MARGIN;
  }

  /**
   * The compiler and the collector want cores too, so work counts beside the slowest step. Set-up
   * overlaps in part with other steps' work.
   */
  private double time(Forecast run) {
    return (run.fixed() + run.wall(cores) + run.work() / cores) / 2;
  }
}
