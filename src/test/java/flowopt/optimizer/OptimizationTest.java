package flowopt.optimizer;

import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.hops;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.query;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import flowopt.analysis.Analysis;
import flowopt.analysis.AssertedFact;
import flowopt.analysis.Assertion;
import flowopt.analysis.Marks;
import flowopt.analysis.StoredMarks;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.profile.Basis;
import flowopt.profile.cost.StepCosts;
import flowopt.report.OutcomeText;
import flowopt.testing.Expect;
import flowopt.testing.Measurements;
import flowopt.testing.Sketch;
import org.junit.jupiter.api.Test;

class OptimizationTest {
  private static final Step KEEP = filter("keep", "region = north");
  private static final Step MOST = filter("most", "amount <> 0");
  private static final Step SCORE = script("score", "var score = amount * 2;", "score");

  private static Optimization of(Flow flow, Measurements measured) {
    return Optimization.of(Analysis.of(flow)).withProfile(measured.profile(), CostSource.MEASURED);
  }

  @Test
  void leavesAFlowAloneWhenTheSavingIsWithinTheNoise() {
    Flow flow = flow("in > score > keep > out", SCORE, KEEP);

    for (double noise : new double[] {0.01, 0.2}) {
      Measurements measured =
          new Measurements(flow)
              .noise(noise)
              .step("in", 0, 1000, 10)
              .step("score", 1000, 1000, 2)
              .step("keep", 1000, 500, 1);
      assertThat(of(flow, measured).plan().changesFlow()).isEqualTo(noise == 0.01);
    }
  }

  @Test
  void neverTradesWallTimeForWork() {
    Flow flow = flow("in > most > keep > out", MOST, KEEP);
    // First, "keep" does less work in all, but as the slowest step it then sets the pace.
    Measurements measured =
        new Measurements(flow)
            .step("in", 0, 1000, 1)
            .step("most", 1000, 800, 8)
            .step("keep", 800, 8, 10);

    assertThat(of(flow, measured).withCores(1).plan().changesFlow()).isTrue();
    assertThat(of(flow, measured).withCores(8).plan().changesFlow()).isFalse();
  }

  @Test
  void usesTheTypesThatAProfileSawAndListsThem() {
    Flow flow = flow("in > most > keep > out", query("in"), MOST, KEEP);
    Measurements measured =
        new Measurements(flow)
            .step("in", 0, 1000, 1, "region:String", "amount:Integer")
            .step("most", 1000, 990, 1)
            .step("keep", 990, 99, 1);

    Outcome outcome = of(flow, measured).withCores(1).movesOnly().plan();

    Expect.stays(flow, "could fail");
    assertThat(hops(outcome.best().flow())).isEqualTo(hops("in > keep > most > out"));
    assertThat(outcome.assumptions())
        .containsExactly(
            "'in' keeps the columns that the profile saw: region String, amount Integer");
  }

  @Test
  void aFactThatNothingNeedsIsReadAndReportedAndNotAssumed() {
    Flow flow = flow("in > most > keep > out", query("in"), MOST, KEEP);
    Flow stored = StoredMarks.write(flow, Marks.NONE.assume(Assertion.parse("in", "exact-format")));

    Outcome outcome = Sketch.plan(stored);

    assertThat(outcome.assumptions()).isEmpty();
    assertThat(OutcomeText.lines(outcome))
        .contains("The fact exact-format on 'in' is no longer needed.");
    assertThat(AssertedFact.offered())
        .doesNotContain(AssertedFact.EXACT_FORMAT, AssertedFact.ALWAYS_MATCHES);
  }

  @Test
  void forgetsTheTypesOfAQueryThatChanged() {
    Flow flow = flow("in > most > keep > out", query("in"), MOST, KEEP);
    Measurements measured =
        new Measurements(flow)
            .step("in", 0, 1000, 1, "region:String", "amount:Integer")
            .step("most", 1000, 990, 1)
            .step("keep", 990, 99, 1)
            .step("out", 99, 0, 1);
    Flow edited = flow.edit().put(with(flow.step("in"), "sql=SELECT * FROM other")).build();

    Outcome outcome = of(edited, measured).plan();

    assertThat(outcome.staleSteps()).hasToString("['in']");
    assertThat(outcome.changesFlow()).isFalse();
  }

  @Test
  void crossesNoSortBehindASourceOfUnknownSize() {
    Flow flow = flow("in > sort > keep > out", sort("sort", "id"), KEEP);

    for (Basis basis : Basis.values()) {
      Measurements measured =
          new Measurements(flow)
              .basis(basis)
              .step("in", 0, 1000, 1)
              .step("sort", 1000, 1000, 5)
              .step("keep", 1000, 100, 1);
      assertThat(of(flow, measured).plan().changesFlow()).isEqualTo(basis != Basis.UNKNOWN);
    }
  }

  @Test
  void offersTheAssertionThatWouldGain() {
    Flow flow =
        flow(
            "in > most > ratio > keep > out",
            MOST,
            calc("ratio", "r", "DIVIDE", "id", "amount"),
            filter("keep", "r = 1"));
    Measurements measured =
        new Measurements(flow)
            .step("in", 0, 1000, 1)
            .step("most", 1000, 1000, 7)
            .step("ratio", 1000, 1000, 1)
            .step("keep", 1000, 0, 1);

    Offer offer = new Explanation(of(flow, measured).plan()).offers().get(0);

    assertThat(offer.assertions).hasToString("[ratio=never-fails]");
    double crossing = 1.75 * StepCosts.handOverNanos() / 1e3;
    assertThat(offer.ratio).isCloseTo((10 + 3 * crossing) / (3 + 2 * crossing), within(1e-9));
  }
}
