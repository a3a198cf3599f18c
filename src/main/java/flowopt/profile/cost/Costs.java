package flowopt.profile.cost;

import flowopt.analysis.Analysis;
import flowopt.analysis.Task;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.profile.DatabaseUse;
import flowopt.profile.JointCounts;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.steps.route.Conjunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The rates of a flow's steps. Measurements are bound to step names once, so they follow a step
 * when a rewrite changes its settings. Any other step is estimated from what it is now. Immutable.
 */
public final class Costs {
  public static final Costs ESTIMATED =
      new Costs(
          Collections.emptyMap(),
          Collections.emptyMap(),
          new Correlations(Collections.emptyList()),
          Collections.emptySet());

  private final Map<String, Rate> rates;
  private final Map<String, Recorded> recorded;
  private final Correlations correlations;

  /** The keys of the steps that the accelerator will take. */
  private final Set<String> accelerated;

  private Costs(
      Map<String, Rate> rates,
      Map<String, Recorded> recorded,
      Correlations correlations,
      Set<String> accelerated) {
    this.accelerated = accelerated;
    this.rates = rates;
    this.recorded = recorded;
    this.correlations = correlations;
  }

  public static Costs of(Analysis analysis, Profile profile) {
    Map<String, Rate> rates = new HashMap<>();
    Map<String, Recorded> recorded = new HashMap<>();
    Set<String> labels = new HashSet<>();
    for (Step step : analysis.steps()) {
      Optional<StepProfile> measured = profile.of(step);
      if (measured.isPresent()) {
        Rate rate = Rates.measured(analysis, step, measured.get());
        rates.put(step.key(), rate);
        recorded.put(step.key(), new Recorded(analysis, step, measured.get(), profile));
        rate.tests.forEach(test -> labels.add(test.label()));
      }
    }
    // A table that names a step which has changed since describes other rows.
    List<JointCounts> tables = new ArrayList<>(profile.jointCounts());
    tables.removeIf(table -> !labels.containsAll(table.tests()));
    return new Costs(rates, recorded, new Correlations(tables), Collections.emptySet());
  }

  /** The costs at which the flow will run with the accelerator, or without it. */
  public Costs withAccelerator(Flow flow, boolean on) {
    Set<String> taken = new HashSet<>();
    if (on) {
      flowopt.accelerator.Forecast.of(flow).stream()
          .filter(forecast -> forecast.isAccelerated())
          .forEach(forecast -> taken.add(forecast.step().key()));
    }
    return taken.equals(accelerated) ? this : new Costs(rates, recorded, correlations, taken);
  }

  /** Whether any step was measured. */
  public boolean isMeasured() {
    return !recorded.isEmpty();
  }

  public Rate rate(Analysis analysis, Step step) {
    Rate rate = rates.get(step.key());
    return (rate == null ? Rates.estimated(analysis, step) : rate)
        .accelerated(accelerated.contains(step.key()));
  }

  /** The estimated rate of a step that a rule is about to add, and that drops no rows. */
  public static Rate ofNew(Task task) {
    return Rates.of(task.step(), task.facts(), 1);
  }

  /** The rate of a step that gets another type or mode, scaled as the table of costs has it. */
  public static Rate ofChanged(Rate rate, Step was, Step now) {
    return rate.scaled(StepCosts.nanosPerRow(now) / StepCosts.nanosPerRow(was));
  }

  /**
   * The rate of a Database lookup that gets a cache, and so asks only for new keys. Where those
   * were not counted in a measured step, no gain is promised.
   */
  public static Rate ofCached(Rate rate) {
    DatabaseUse use = rate.database;
    if (use == null) {
      return rate;
    }
    double own = use.ownNanos / Math.max(1, DatabasePrices.stockNanos(use));
    Rate cached = rate.scaled(own + use.newKeys * (1 - own));
    double left = own + use.newKeys * (rate.acceleratedShare - own);
    cached.acceleratedShare = left / (own + use.newKeys * (1 - own));
    return cached;
  }

  /** The rate of a new step that makes some of a filter's tests, at the price of its type. */
  public static Rate ofGuard(Rate filter, Step guard, List<Test> tests) {
    List<Test> free = new ArrayList<>();
    tests.forEach(test -> free.add(test.scaled(0)));
    return filter.copy(StepCosts.nanosPerRow(guard), free);
  }

  /** The rate of an Adaptive filter, from that of a Filter rows with the same terms. */
  public static Rate ofAdaptive(Rate fixed, List<Conjunction.Term> terms) {
    return Rates.adaptive(fixed, Rates.xmlOf(terms));
  }

  /** Records the rate of a step that was made from measured ones. */
  public Costs with(Step step, Rate rate) {
    if (rate.equals(rates.get(step.key()))
        || (!rate.measured && !rate.supposed && !rates.containsKey(step.key()))) {
      return this;
    }
    Map<String, Rate> more = new HashMap<>(rates);
    more.put(step.key(), rate);
    return new Costs(more, recorded, correlations, accelerated);
  }

  /** The rows that leave a step with this rate, and its work on them. */
  public Load through(Rate rate, Load input) {
    Load load =
        new Load(
            input.rows(),
            input.passed(),
            rate.baseNanos(input.rows()) + crossingNanos(input.rows()));
    for (Test test : rate.tests) {
      load = correlations.after(test, load);
    }
    return load;
  }

  /** The part of a step's work that is not in its rate. Estimates are too coarse to need it. */
  double crossingNanos(double rows) {
    return isMeasured() ? rows * StepCosts.crossingNanos() : 0;
  }

  /** Whether the step's cost and selectivity per row are the same after any other steps. */
  public boolean isLinear(Rate rate) {
    return rate.isLinear() && rate.tests.stream().noneMatch(correlations::covers);
  }

  Optional<Recorded> recorded(Step step) {
    return Optional.ofNullable(recorded.get(step.key()));
  }
}
