package flowopt.profile.cost;

import flowopt.analysis.Analysis;
import flowopt.analysis.Placement;
import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.DatabaseUse;
import flowopt.steps.Join;
import flowopt.steps.Link;
import flowopt.steps.StepFacts;
import flowopt.steps.route.Conjunction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The rows on each hop and the work in each step of a full-size run. Times are in nanoseconds. */
public final class Forecast {
  /** Keeps long runs of multiplying steps finite. */
  private static final double MAX_ROWS = 1e18;

  private final Analysis analysis;
  private final Costs costs;
  private final Map<String, Entry> entries = new HashMap<>();
  private final Map<Hop, Load> loads = new HashMap<>();
  private double work;
  private double variance;

  private static final class Entry {
    final Rate rate;
    final Load in;
    final Load out;
    final double boundIn;
    final double boundOut;

    Entry(Rate rate, Load in, Load out, double boundIn, double boundOut) {
      this.rate = rate;
      this.in = in;
      this.out = out;
      this.boundIn = boundIn;
      this.boundOut = boundOut;
    }
  }

  public Forecast(Analysis analysis, Costs costs) {
    this.analysis = analysis;
    this.costs = costs;
    for (Step step : analysis.steps()) {
      Rate rate = costs.rate(analysis, step);
      List<Hop> inputs = analysis.mainInputs(step);
      Entry entry = inputs.isEmpty() ? source(step, rate) : inner(step, rate, inputs);
      entries.put(step.key(), entry);
      deal(step, entry.out);
      work += entry.out.nanos();
      variance += Math.pow(entry.out.nanos() * rate.noise, 2);
    }
  }

  private Entry source(Step step, Rate rate) {
    Optional<Recorded> recorded = costs.recorded(step);
    double guess = analysis.flow().outputs(step).isEmpty() ? 0 : Textbook.SOURCE_ROWS;
    double rows = recorded.map(r -> r.written).orElse(guess);
    double stated = analysis.facts(step).expectedRows().orElse((long) guess);
    double bound =
        recorded.map(r -> r.complete ? r.written : Double.POSITIVE_INFINITY).orElse(stated);
    Load out = new Load(rows, Passed.NOTHING, rate.baseNanos(rows));
    return new Entry(rate, new Load(0, Passed.NOTHING, 0), out, 0, bound);
  }

  private Entry inner(Step step, Rate rate, List<Hop> inputs) {
    double rows = 0;
    double bound = 0;
    for (Hop hop : inputs) {
      rows += load(hop).rows();
      Entry from = entry(hop.from());
      boolean counted =
          from.rate.isCounted() && from.out.rows() > 0 && !Double.isInfinite(from.boundOut);
      bound += from.boundOut * (counted ? load(hop).rows() / from.out.rows() : 1);
    }
    Passed passed = inputs.size() == 1 ? load(inputs.get(0)).passed() : Passed.NOTHING;
    Load in = new Load(Math.min(rows, MAX_ROWS), passed, 0);
    Load out = costs.through(rate, in);
    Optional<Join> join = analysis.facts(step).join();
    out = join.isPresent() ? out.of(joined(step, join.get(), inputs)) : out;

    // A guessed selectivity is no ground for hoping that a sort fits its buffer.
    double share = in.rows() > 0 ? out.rows() / in.rows() : 1;
    boolean trusted = rate.isCounted() && !Double.isInfinite(bound);
    return new Entry(rate, in, out, bound, bound * (trusted ? share : Math.max(1, share)));
  }

  /** The output shrinks with each input whose unmatched partners are not kept. */
  private double joined(Step step, Join join, List<Hop> inputs) {
    Optional<Recorded> recorded = costs.recorded(step).filter(r -> r.left > 0 && r.right > 0);
    double left =
        rowsFrom(join.left(), inputs) / recorded.map(r -> r.left).orElse(Textbook.SOURCE_ROWS);
    double right =
        rowsFrom(join.right(), inputs) / recorded.map(r -> r.right).orElse(Textbook.SOURCE_ROWS);
    double share =
        Math.max(
            join.left().keepsUnmatched() ? left : 0, join.right().keepsUnmatched() ? right : 0);
    boolean inner = !join.left().keepsUnmatched() && !join.right().keepsUnmatched();
    return recorded.map(r -> r.written).orElse(Textbook.SOURCE_ROWS)
        * (inner ? left * right : share);
  }

  private double rowsFrom(Join.Side side, List<Hop> inputs) {
    return inputs.stream()
        .filter(hop -> hop.from().key().equals(side.stepKey()))
        .mapToDouble(this::rows)
        .sum();
  }

  private void deal(Step step, Load out) {
    List<Hop> live = analysis.liveOutputs(step);
    live.removeIf(analysis::isErrorHop);
    boolean named = Placement.namesTargets(analysis.facts(step));
    double total = named && live.size() > 1 ? live.stream().mapToDouble(this::weight).sum() : 0;
    for (Hop hop : analysis.flow().outputs(step)) {
      double share = named || step.distributes() ? 1.0 / live.size() : 1;
      // Rejected rows are few, and a dead end costs next to nothing beside the step that feeds it.
      share = !live.contains(hop) ? 0 : total > 0 ? weight(hop) / total : share;
      loads.put(hop, out.of(out.rows() * share));
    }
  }

  /** How the rows of a routing step divide among its targets. */
  private double weight(Hop hop) {
    StepFacts facts = analysis.facts(hop.from());
    Optional<Recorded> recorded = costs.recorded(hop.from());
    for (int i = 0; i < facts.links().size(); i++) {
      Link link = facts.links().get(i);
      if (recorded.isPresent() && link.stepKey().equals(hop.to().key())) {
        return recorded.get().rowsByLink.get(i);
      }
    }
    boolean onTrue = analysis.outcomesOn(hop).contains(Link.PASSED);
    return Conjunction.of(hop.from(), onTrue)
        .map(
            filter ->
                Rates.xmlOf(filter.terms()).stream()
                    .mapToDouble(Textbook::selectivity)
                    .reduce(1, (a, b) -> a * b))
        .orElse(1.0);
  }

  private Entry entry(Step step) {
    return Objects.requireNonNull(entries.get(step.key()), step.name());
  }

  private Load load(Hop hop) {
    return Objects.requireNonNull(loads.get(hop));
  }

  public Analysis analysis() {
    return analysis;
  }

  /** The same flow on stock Kettle. */
  public Forecast withoutAccelerator() {
    return new Forecast(analysis, costs.withAccelerator(analysis.flow(), false));
  }

  public double rows(Hop hop) {
    return load(hop).rows();
  }

  /** As {@link #rows}, with the rejected rows too, on which no work is counted. For showing. */
  public double rowsWithRejects(Hop hop) {
    Step from = hop.from();
    if (analysis.isErrorHop(hop)) {
      return input(from).rows() * costs.recorded(from).map(r -> r.errorShare).orElse(0.0);
    }
    List<Hop> bins = new ArrayList<>(analysis.flow().outputs(from));
    bins.removeAll(analysis.liveOutputs(from));
    if (!bins.contains(hop)) {
      return rows(hop);
    }
    double total = bins.size() > 1 ? bins.stream().mapToDouble(this::weight).sum() : 0;
    return Math.max(0, input(from).rows() - rowsOut(from))
        * (total > 0 ? weight(hop) / total : 1.0 / bins.size());
  }

  /** The main rows that reach the step. */
  public Load input(Step step) {
    return entry(step).in;
  }

  /** The rows that the step writes to its working outputs. */
  public double rowsOut(Step step) {
    return entry(step).out.rows();
  }

  /** The most rows that the step is expected to get; infinite if a source's size is not known. */
  public double rowsAtMost(Step step) {
    return entry(step).boundIn;
  }

  /** As above, for a hop. */
  public double rowsAtMost(Hop hop) {
    return entry(hop.from()).boundOut;
  }

  public Rate rate(Step step) {
    return entry(step).rate;
  }

  /** A step that Kettle does not start is known to cost nothing. */
  public Certainty certainty(Step step) {
    Flow flow = analysis.flow();
    boolean alone = flow.inputs(step).isEmpty() && flow.outputs(step).isEmpty();
    return alone && !flow.started().contains(step) ? Certainty.MEASURED : rate(step).certainty;
  }

  /** The steps whose cost is not known, in flow order. */
  public List<Step> unknownSteps() {
    List<Step> steps = new ArrayList<>(analysis.steps());
    steps.removeIf(step -> certainty(step) != Certainty.UNKNOWN);
    return steps;
  }

  /** Whether the step's rows were counted in a run. */
  public boolean wasRun(Step step) {
    return costs.recorded(step).isPresent();
  }

  /** The step's time on rows, without its set-up. */
  public double work(Step step) {
    return entry(step).out.nanos();
  }

  /** That time as a profile shows it: without what it costs to take rows from another core. */
  public double ownWork(Step step) {
    return work(step) - costs.crossingNanos(input(step).rows());
  }

  /** The sum of all steps' time on rows. */
  public double work() {
    return work;
  }

  /** The uncertainty of {@link #work()} that the spread of the measurements implies. */
  public double noise() {
    return Math.sqrt(variance);
  }

  /**
   * Steps run at once, but a blocking step cuts the run into phases. A phase takes as long as its
   * slowest step, or as its CPU time shared among the cores if that is longer.
   */
  public double wall(int cores) {
    return wall(cores, this::work);
  }

  /**
   * From the start of the first step to the end of the last. Steps set up at once. Each of the
   * doubted steps is taken to last as long as it might.
   */
  public double elapsed(int cores, Collection<Step> doubted) {
    double setUp =
        entries.values().stream().mapToDouble(entry -> entry.rate.fixedNanos).max().orElse(0);
    return setUp
        + wall(
            cores,
            step -> warmUp(step) + (doubted.contains(step) ? Ceilings.of(this, step) : work(step)));
  }

  private double warmUp(Step step) {
    DatabaseUse use = rate(step).database;
    return use == null ? 0 : DatabasePrices.warmUpNanos(use, input(step).rows());
  }

  private double wall(int cores, ToDoubleFunction<Step> workOf) {
    Map<String, Integer> phaseAfter = new HashMap<>();
    double[] slowest = new double[analysis.steps().size() + 2];
    double[] cpu = new double[slowest.length];
    for (Step step : analysis.steps()) {
      int phase = 0;
      for (Hop hop : analysis.flow().inputs(step)) {
        phase = Math.max(phase, phaseAfter.getOrDefault(hop.from().key(), 0));
      }
      int last = phase + (analysis.facts(step).blocks() ? 1 : 0);
      phaseAfter.put(step.key(), last);
      double copies = Math.max(1, step.xml().number("copies", 1));
      for (int p = phase; p <= last; p++) {
        double time = workOf.applyAsDouble(step) / (last - phase + 1);
        slowest[p] = Math.max(slowest[p], time / copies);
        cpu[p] += time * rate(step).busyShare();
      }
    }
    double wall = 0;
    for (int phase = 0; phase < slowest.length; phase++) {
      wall += Math.max(slowest[phase], cpu[phase] / cores);
    }
    return wall;
  }

  /** The sum of all steps' set-up time, which no order changes. */
  public double fixed() {
    return entries.values().stream().mapToDouble(entry -> entry.rate.fixedNanos).sum();
  }
}
