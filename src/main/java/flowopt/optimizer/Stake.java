package flowopt.optimizer;

import flowopt.ktr.Step;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Forecast;
import flowopt.profile.measure.Rounds;
import flowopt.rewrite.Plan;
import flowopt.rewrite.tune.Tuning;
import flowopt.steps.StepFacts;

/**
 * The most that a bundle can gain on the full input: as much as if the steps that it touches took
 * no time at all. A sample that shows more has measured something else.
 */
final class Stake {
  /** Kettle takes seconds to start, and its waits for rows blur a time by tens of milliseconds. */
  static final double LEAST_NANOS = 250e6;

  /** The holder's time over the least that the bundle's could be. */
  final double ceiling;

  private final double nanos;

  Stake(Bundle bundle, int cores) {
    Forecast before = bundle.holder.forecast();
    double wall = before.wall(cores);
    // Other threads take no work away. They can only fill the cores that the holder leaves idle.
    ceiling =
        bundle.has(Tuning::isAboutThreads)
            ? wall / Math.max(1, bundle.plan.forecast().wall(cores))
            : ifFree(bundle.holder, bundle.plan, cores);
    nanos = ceiling > 1 ? wall - wall / ceiling : 0;
  }

  private static double ifFree(Plan holder, Plan challenger, int cores) {
    Forecast before = holder.forecast();
    Costs prices = holder.costs();
    double untouched = 0;
    for (Step step : holder.analysis().steps()) {
      if (isUntouched(holder, challenger, step)) {
        untouched += before.work(step);
      } else {
        prices = prices.with(step, before.rate(step).scaled(0));
      }
    }
    // One slow step among many counts for more than its share of the work.
    return Math.max(
        before.work() / Math.max(1, untouched),
        before.wall(cores) / Math.max(1, holder.priced(prices).forecast().wall(cores)));
  }

  /** It keeps its settings and its rows and, if it holds them, their width. */
  private static boolean isUntouched(Plan holder, Plan challenger, Step old) {
    Step now = challenger.flow().find(old.name()).orElse(null);
    if (now == null || !old.at(now.x(), now.y()).xml().toString().equals(now.xml().toString())) {
      return false;
    }
    StepFacts was = holder.analysis().facts(old);
    return challenger.forecast().input(now).rows() * Rounds.MARGIN
            >= holder.forecast().input(old).rows()
        && (!was.blocks() || width(was) == width(challenger.analysis().facts(now)));
  }

  private static int width(StepFacts facts) {
    return facts.input().columns().size();
  }

  /** Whether the share at stake is too small for any gain, whatever the size of the input. */
  boolean isNil() {
    return ceiling <= Rounds.MARGIN;
  }

  /** Whether the input is so small that even the whole stake would not be worth a run. */
  boolean isTooSmallToTime() {
    return nanos < LEAST_NANOS;
  }

  /** Whether the gain that the rounds make sure of is one that could be had. */
  boolean explains(Rounds rounds) {
    return !isNil() && rounds.atLeast() <= ceiling * Rounds.MARGIN;
  }
}
