package flowopt.optimizer;

import flowopt.ktr.Step;
import flowopt.profile.cost.Bottleneck;
import flowopt.profile.cost.Forecast;
import flowopt.rewrite.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** How much faster a result is predicted to run, and whether that may be said without a "but". */
public final class Gain {
  /** A ratio that unknown steps could cut to less than this share of itself is not sure. */
  private static final double SURE_SHARE = 0.8;

  private final Forecast before;
  private final Plan best;
  private final int cores;
  private final boolean measured;

  Gain(Plan original, Plan best, int cores, boolean measured) {
    this.before = original.forecast();
    this.best = best;
    this.cores = cores;
    this.measured = measured;
  }

  /** The original's time as it runs today, from the start of its first step to its end. */
  public double beforeNanos() {
    return before.elapsed(cores, Collections.emptyList());
  }

  /** The result's, with the accelerator if it is marked for that. */
  public double afterNanos() {
    return best.forecast().elapsed(cores, Collections.emptyList());
  }

  public double ratio() {
    return ratio(beforeNanos(), afterNanos());
  }

  /** Where the plugin is not installed, both run on stock Kettle. */
  public double ratioWithoutPlugin() {
    return ratio(onStock(before), onStock(best.forecast()));
  }

  private double onStock(Forecast forecast) {
    return forecast.withoutAccelerator().elapsed(cores, Collections.emptyList());
  }

  /** A clause such as "no rows were read", if a run was to give the costs and showed nothing. */
  public Optional<String> whyEmpty() {
    return measured ? Bottleneck.of(before).whyEmpty() : Optional.empty();
  }

  /** Whether the ratio rests on measurements, and no step of unknown cost could overturn it. */
  public boolean isSure() {
    return measured && !whyEmpty().isPresent() && doubts().isEmpty();
  }

  /**
   * The steps of unknown cost, if they could take a fifth of the ratio away, or half of the gain.
   */
  public List<Step> doubts() {
    List<Step> unknown = before.unknownSteps();
    List<Step> kept = new ArrayList<>();
    unknown.forEach(step -> best.flow().find(step.name()).ifPresent(kept::add));
    double least = ratio(before.elapsed(cores, unknown), best.forecast().elapsed(cores, kept));
    // A gain that is made in such a step is no surer for the step being dear.
    boolean madeThere =
        kept.stream()
                .mapToDouble(
                    step ->
                        before.work(before.analysis().flow().step(step.name()))
                            - best.forecast().work(step))
                .sum()
            > (1 - SURE_SHARE) * Math.max(1, before.work() - best.forecast().work());
    boolean overturned = least < SURE_SHARE * ratio() || least - 1 < (ratio() - 1) / 2;
    return madeThere || overturned ? unknown : Collections.emptyList();
  }

  private static double ratio(double before, double after) {
    return after > 0 ? before / after : 1;
  }
}
