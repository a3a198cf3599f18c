package flowopt.rewrite;

import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.hops;
import static flowopt.testing.Sketch.plan;
import static flowopt.testing.Steps.calc;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.analysis.Marks;
import flowopt.analysis.StoredMarks;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.testing.Sketch;
import org.junit.jupiter.api.Test;

class PlannerTest {
  private static final Step KEEP = filter("keep", "region = north");
  private static final Step SCORE = script("score", "var score = amount * 2;", "score");
  private static final Flow FLOW =
      flow("in > score > look > keep > out; names > look", SCORE, KEEP);

  @Test
  void movesNothingPastAPinnedStep() {
    assertThat(hops(plan(FLOW, Marks.NONE.pin("score")).best().flow()))
        .isEqualTo(hops("in > score > keep > look > out; names > look"));
  }

  @Test
  void obeysAStoredBefore() {
    Flow marked = Sketch.reread(StoredMarks.write(FLOW, Marks.NONE.before("look", "keep")));

    Flow result = Sketch.optimized(marked);

    assertThat(Analysis.of(result).chains().get(0).toString()).startsWith("look > keep > score");
  }

  @Test
  void reordersForAMarkEvenAtALoss() {
    Flow best = flow("in > keep > score > out", SCORE, KEEP);

    assertThat(hops(plan(best, Marks.NONE.before("score", "keep")).best().flow()))
        .isEqualTo(hops("in > score > keep > out"));
  }

  @Test
  void refusesACycleWithItsSteps() {
    Flow reads = flow("in > score > keep > out", SCORE, filter("keep", "score = 2"));

    assertThatThrownBy(() -> plan(reads, Marks.NONE.before("keep", "score")))
        .isInstanceOf(BadInputException.class)
        .hasMessage(
            "sketch.ktr: the constraints form a cycle, 'score' before 'keep' before 'score' ('keep' uses 'score', which 'score' writes); remove a 'before' mark");
    assertThatThrownBy(() -> plan(FLOW, Marks.NONE.before("keep", "look").before("look", "keep")))
        .hasMessageContaining("'look' before 'keep' before 'look'");
    assertThatThrownBy(() -> plan(FLOW, Marks.NONE.before("keep", "keep")))
        .hasMessageContaining("'keep' before 'keep'");
  }

  @Test
  void namesTheBarrierThatContradictsAMark() {
    Flow flow = flow("in > score > odd > keep > out", SCORE, step("odd", "SomePlugin"), KEEP);

    assertThatThrownBy(() -> plan(flow, Marks.NONE.before("keep", "score")))
        .hasMessageContaining("'odd' stays put");
  }

  @Test
  void leavesAFlowAloneForLessThanTwoPercent() {
    Flow flow =
        flow(
            "in > score > sum > most > out",
            SCORE,
            calc("sum", "s", "ADD", "id", "score"),
            filter("most", "score <> 1"));

    assertThat(plan(flow).best().flow().toBytes()).isEqualTo(flow.toBytes());
  }

  @Test
  void letsSwapStickWhereTheExactOrderMovesAPair() {
    Flow flow =
        flow("in > score > look > keep > out; names > look", SCORE, filter("keep", "name = Ada"));
    Optimization optimization = Optimization.of(Analysis.of(flow));

    assertThat(optimization.withAlgorithm("swap").plan().changesFlow()).isFalse();
    assertThat(optimization.plan().changesFlow()).isTrue();
  }
}
