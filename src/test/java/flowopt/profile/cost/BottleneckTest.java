package flowopt.profile.cost;

import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.dbLookup;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Gain;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Pipeline;
import flowopt.optimizer.Request;
import flowopt.profile.Basis;
import flowopt.profile.DatabaseUse;
import flowopt.profile.Profile;
import flowopt.profile.RunnableFlow;
import flowopt.profile.StepProfile;
import flowopt.profile.StepRows;
import flowopt.profile.StepTimes;
import flowopt.profile.measure.RecordedTimes;
import flowopt.profile.store.RecordedRun;
import flowopt.report.diagram.StepCost;
import flowopt.testing.Steps;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What may be claimed of a flow whose steps were not all measured. */
class BottleneckTest {
  private static final Step READ = csv("read", Steps.ORDERS);
  private static final Step FIND = dbLookup("find", "customers", "customer", "city");
  private static final Step KEEP = filter("keep", "amount > 5");
  private static final Step CALL = step("call", "Rest");
  private static final Step RETURN = step("return", "RowsToResult");

  private static Analysis chain(Step... steps) {
    RunnableFlow sketch = new RunnableFlow().h2("db", "jdbc:h2:mem:shop");
    Stream.of(steps).forEach(sketch::add);
    return sketch
        .hops(Stream.of(steps).map(Step::name).collect(Collectors.joining(" > ")))
        .analysis();
  }

  private static StepProfile timed(double in, double out, double nanos, DatabaseUse use) {
    return new StepProfile(
        new StepRows(in, out, Map.of("next", out), List.of(), Basis.EXACT),
        new StepTimes((long) Math.max(in, out), nanos, nanos, 0, 0),
        List.of(),
        use);
  }

  private static DatabaseUse lookups(double newKeys) {
    DatabaseUse use = new DatabaseUse();
    use.ownNanos = 2_000;
    use.queries = 1;
    use.queryNanos = 598_000;
    use.roundTripNanos = 550_000;
    use.newKeys = newKeys;
    return use;
  }

  private static Profile profile(double rows, double newKeys) {
    return Profile.EMPTY
        .with(READ, timed(0, rows, 1_000, null))
        .with(FIND, timed(rows, rows, 600_000, lookups(newKeys)))
        .with(KEEP, timed(rows, rows / 10, 200, null));
  }

  private static Outcome plan(Analysis flow, Profile profile, boolean accelerated) {
    Optimization optimization =
        Optimization.of(flow).withCores(2).withProfile(profile, CostSource.profile("p"));
    return new Pipeline(() -> null)
        .run(Request.toPlan(optimization).accelerating(accelerated))
        .outcome();
  }

  @Test
  void aStepThatCouldTakeAnyTimeLeavesBottleneckAndGainOpen() {
    Outcome outcome = plan(chain(READ, FIND, KEEP, CALL), profile(1e5, 1), false);
    Bottleneck found = Bottleneck.of(outcome.original().forecast());

    assertThat(found.step()).isEmpty();
    assertThat(found.sentence()).contains("it may be 'call'", "the slowest is 'find'");
    assertThat(StepCost.of(outcome.original().forecast()))
        .extracting(StepCost::shareText)
        .last()
        .isEqualTo("?");
    assertThat(outcome.changesFlow()).isTrue();
    assertThat(outcome.gain().doubts()).map(Step::name).containsExactly("call");
  }

  @Test
  void aStepThatCannotMatterLeavesBothStanding() {
    Outcome outcome = plan(chain(READ, FIND, KEEP, RETURN), profile(1e5, 1), false);

    assertThat(Bottleneck.of(outcome.original().forecast()).step())
        .map(Step::name)
        .contains("find");
    assertThat(outcome.gain().isSure()).isTrue();
    assertThat(outcome.gain().ratio()).isBetween(7.0, 10.1);
  }

  @Test
  void picturesShowTheSharesThatTheBottleneckIsChosenBy() {
    StepProfile slowToConnect =
        new StepProfile(
            new StepRows(1_000, 1_000, Map.of("next", 1_000.0), List.of(), Basis.EXACT),
            new StepTimes(1_000, 1_000, 1_000, 29e6, 0),
            List.of(),
            null);
    Profile profile =
        Profile.EMPTY.with(READ, timed(0, 1_000, 10_000, null)).with(FIND, slowToConnect);
    Forecast forecast = plan(chain(READ, FIND, RETURN), profile, false).original().forecast();
    List<StepCost> costs = StepCost.of(forecast);

    assertThat(Bottleneck.of(forecast).sentence()).startsWith("Bottleneck: 'find', with 75%");
    assertThat(costs).extracting(cost -> cost.isBottleneck).containsExactly(false, true, false);
    assertThat(costs).extracting(StepCost::shareText).containsExactly("25%", "75%", "?");
  }

  @Test
  void anEmptyRunAndEstimatesClaimNothing() {
    Analysis flow = chain(READ, FIND, KEEP, RETURN);
    Outcome empty = plan(flow, profile(0, 1), false);
    Outcome estimated = Optimization.of(flow).plan();

    assertThat(empty.gain().whyEmpty()).contains("no rows were read");
    assertThat(empty.gain().isSure()).isFalse();
    assertThat(Bottleneck.of(empty.original().forecast()).step()).isEmpty();
    assertThat(estimated.gain().isSure()).isFalse();
    assertThat(Bottleneck.of(estimated.original().forecast()).step()).isEmpty();
  }

  @Test
  void theAcceleratorCountsOnlyWhereItWillRun() {
    Analysis flow = chain(READ, FIND, RETURN);
    Gain marked = plan(flow, profile(1e5, 1), true).gain();

    assertThat(plan(flow, profile(1e5, 1), false).gain().ratio()).isEqualTo(1);
    assertThat(marked.ratio()).isGreaterThan(5);
    assertThat(marked.ratioWithoutPlugin()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"1, 600000", "0.1, 61800"})
  void aCacheSavesOnlyTheKeysThatRepeat(double newKeys, double nanos) {
    Analysis flow = chain(READ, FIND, RETURN);
    Rate rate = Costs.of(flow, profile(1e5, newKeys)).rate(flow, flow.flow().step("find"));

    assertThat(Costs.ofCached(rate).baseNanos(1)).isCloseTo(nanos, within(1.0));
  }

  @Test
  void aRecordedRunTakesThePlaceOfAGuess() {
    Analysis flow = chain(READ, FIND, KEEP, CALL);
    RecordedRun run = new RecordedRun();
    for (Step step : flow.steps()) {
      RecordedRun.Figures figures = new RecordedRun.Figures();
      figures.written = 10_000;
      figures.cpuNanos = 1_000_000;
      figures.busyNanos = step.name().equals("call") ? 900_000_000_000L : 1_000_000;
      run.steps.put(step.name(), figures);
    }
    Profile sampled = profile(1e5, 1);

    Profile all = Profile.parse("p", RecordedTimes.addTo(sampled, sampled, flow, run).toBytes());

    assertThat(Bottleneck.of(new Forecast(flow, Costs.of(flow, all))).step())
        .map(Step::name)
        .contains("call");
    assertThat(all.of(FIND).orElseThrow().database().orElseThrow().queryNanos).isEqualTo(598_000);
    assertThat(all.remarks()).containsExactly("The last recorded run gave the times of 'call'.");
  }

  @ParameterizedTest
  @CsvSource({"100, 150, 200", "100, 500, 50000", "2000, 2000, 200000"})
  void aRecordedRunReplacesAWarmTimeUnlessItWasMostlyWarmUp(
      long cpuMillis, long busyMillis, double nanosPerRow) {
    Analysis flow = chain(READ, FIND, KEEP);
    RecordedRun run = new RecordedRun();
    for (Step step : flow.steps()) {
      RecordedRun.Figures figures = new RecordedRun.Figures();
      figures.written = 10_000;
      figures.cpuNanos = cpuMillis * 1_000_000;
      figures.busyNanos = busyMillis * 1_000_000;
      run.steps.put(step.name(), figures);
    }

    Profile all = RecordedTimes.addTo(profile(1e4, 1), Profile.EMPTY, flow, run);

    assertThat(all.of(KEEP).orElseThrow().times().wallNanosPerRow())
        .isCloseTo(nanosPerRow, withinPercentage(1));
  }
}
