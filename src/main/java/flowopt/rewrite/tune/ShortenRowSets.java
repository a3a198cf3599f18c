package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Hold;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import java.util.Collections;
import java.util.List;

/**
 * Lets fewer rows wait between steps, so that they are still in the processor's cache when taken.
 */
final class ShortenRowSets extends Tuning {
  private static final String SIZE = "info/size_rowset";
  private static final int KETTLE_DEFAULT = 10_000;
  private static final int ROWS = 1_000;

  @Override
  public String label() {
    return "row sets of 1,000 rows";
  }

  @Override
  public boolean isAboutThreads() {
    return true;
  }

  @Override
  double reach(Plan plan, Step step) {
    return 1;
  }

  @Override
  public List<Attempt> at(Plan plan, Step step) {
    Analysis analysis = plan.analysis();
    if (!step.equals(analysis.steps().get(0))
        || plan.flow().xml().number(SIZE, KETTLE_DEFAULT) <= ROWS) {
      return Collections.emptyList();
    }
    for (Step other : analysis.steps()) {
      // A step may wait, outside the hops, for one that can only finish if a row set takes its
      // rows.
      boolean hidden =
          !analysis.facts(other).isUnderstood()
              || analysis.placement().isWatched(other)
              || analysis.placement().tableWriter(other).isPresent();
      if (hidden || analysis.flow().inputs(other).stream().anyMatch(analysis.waits()::isTight)) {
        return Attempt.refusal(
            other,
            "work with shorter row sets",
            Hold.because("it may depend on how many rows they hold").get());
      }
    }
    Move.Change change =
        new Move.Change(
            "", "row sets now hold 1,000 rows", "no step depends on how many they hold");
    return new Rewiring(plan)
        .set(SIZE, Integer.toString(ROWS))
        .because(Move.of(change, Collections.emptyList()))
        .attempt();
  }
}
