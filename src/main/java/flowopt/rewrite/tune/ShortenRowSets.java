package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Hold;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Attempt;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.Rewiring;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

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
      if (mayNeedRoom(analysis, other)) {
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

  private static boolean mayNeedRoom(Analysis analysis, Step step) {
    // A step may wait, outside the hops, for one that can only finish if a row set takes its rows.
    return !analysis.facts(step).isUnderstood()
        || analysis.placement().isWatched(step)
        || analysis.placement().tableWriter(step).isPresent()
        || analysis.flow().inputs(step).stream().anyMatch(analysis.waits()::isTight)
        || waitsForOneCopy(analysis, step)
        || waitsForLocks(analysis, step)
        || isOneOfSeveral(analysis, step, ShortenRowSets::meetsCaller);
  }

  /** Rows that are dealt to copies split and rejoin along a single hop. */
  private static boolean waitsForOneCopy(Analysis analysis, Step step) {
    return (step.is("SortedMerge") || step.is("JoinRows"))
        && analysis.flow().inputs(step).stream()
            .map(Hop::from)
            .anyMatch(from -> !analysis.hasOneCopy(from) && !analysis.facts(from).blocks());
  }

  /**
   * A writer may hold its locks until its last row is out. Foreign keys extend them to other
   * tables.
   */
  private static boolean waitsForLocks(Analysis analysis, Step step) {
    Predicate<Step> writes = other -> !analysis.facts(other).tablesWritten().isEmpty();
    return isOneOfSeveral(analysis, step, writes)
        || (writes.test(step) && !analysis.hasOneCopy(step));
  }

  /** Between two such steps, streams can split and rejoin in the calling flow. */
  private static boolean meetsCaller(Step step) {
    return step.is("MappingInput") || step.is("MappingOutput");
  }

  private static boolean isOneOfSeveral(Analysis analysis, Step step, Predicate<Step> kind) {
    return kind.test(step) && analysis.steps().stream().filter(kind).count() > 1;
  }
}
