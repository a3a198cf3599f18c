package flowopt.advice;

import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.Basis;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.profile.cost.Forecast;
import flowopt.rewrite.Plan;
import flowopt.steps.StepFacts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** The flow that the rules look at, with what is known of its sizes and times. */
final class Subject {
  /** With fewer rows, no setting of a step matters. */
  static final long MANY_ROWS = 1_000;

  final Plan plan;
  final Flow flow;
  final Analysis analysis;
  final Forecast forecast;
  private final Profile profile;
  private final Set<Step> accelerated = new HashSet<>();
  private final Map<Step, Double> stated = new HashMap<>();

  Subject(Plan plan, Profile profile, boolean accelerates) {
    this.plan = plan;
    this.profile = profile;
    flow = plan.flow();
    analysis = plan.analysis();
    forecast = plan.forecast();
    flowopt.accelerator.Forecast.of(flow).stream()
        .filter(step -> accelerates && step.isAccelerated())
        .forEach(step -> accelerated.add(step.step()));
    analysis.steps().forEach(step -> stated.put(step, findStatedRows(step)));
  }

  private double findStatedRows(Step step) {
    StepFacts facts = analysis.facts(step);
    List<Hop> inputs = analysis.mainInputs(step);
    if (facts.expectedRows().isPresent() && (inputs.isEmpty() || !facts.worksRowByRow())) {
      return (double) facts.expectedRows().getAsLong();
    }
    if (facts.keyed().isPresent() && facts.keys().isEmpty() && facts.drops()) {
      return 1;
    }
    return inputs.isEmpty() || facts.multiplies() || facts.isQuery() || !facts.isUnderstood()
        ? Double.POSITIVE_INFINITY
        : inputs.stream().mapToDouble(hop -> statedRows(hop.from())).sum();
  }

  /** The most rows that the step writes on any day, by the settings alone. Mostly infinite. */
  double statedRows(Step step) {
    return stated.getOrDefault(step, Double.POSITIVE_INFINITY);
  }

  /** False only if the settings or a measurement show that it writes fewer. */
  boolean mayWrite(Step step, long rows) {
    return statedRows(step) >= rows
        && measured(step)
            .map(found -> !isCounted(found) || found.rows().written() >= rows)
            .orElse(true);
  }

  /** As {@link #mayWrite}, for the main rows that reach it. */
  boolean mayGet(Step step, long rows) {
    OptionalDouble counted = countedRows(step);
    return counted.isPresent()
        ? counted.getAsDouble() >= rows
        : analysis.mainInputs(step).stream().mapToDouble(hop -> statedRows(hop.from())).sum()
            >= rows;
  }

  /** The main rows that reach the step in a full run, if they were measured. */
  OptionalDouble countedRows(Step step) {
    boolean counted =
        measured(step).filter(Subject::isCounted).isPresent()
            || analysis.mainInputs(step).stream().allMatch(this::isCounted);
    return counted ? OptionalDouble.of(forecast.input(step).rows()) : OptionalDouble.empty();
  }

  boolean isCounted(Hop hop) {
    return measured(hop.from()).filter(Subject::isCounted).isPresent();
  }

  private static boolean isCounted(StepProfile step) {
    return step.rows().basis() != Basis.UNKNOWN;
  }

  Optional<StepProfile> measured(Step step) {
    return profile.of(step);
  }

  boolean isTimed(Step step) {
    return measured(step).filter(found -> found.times().sampleRows() > 0).isPresent();
  }

  boolean isAccelerated(Step step) {
    return accelerated.contains(step);
  }

  /** Advice that could save this share of the step's time. */
  Advice onTime(String rule, Step step, double share, String evidence, String remedy) {
    return new Advice(rule, Advice.Kind.TIME, step.name(), evidence, remedy)
        .staking(share * forecast.work(step), isTimed(step));
  }

  /** "its 30,000 rows", or "its rows" if they were not counted. */
  String itsRows(Step step) {
    OptionalDouble rows = countedRows(step);
    return "its " + (rows.isPresent() ? Words.rows(rows.getAsDouble()) : "rows");
  }
}
