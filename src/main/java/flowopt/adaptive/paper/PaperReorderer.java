package flowopt.adaptive.paper;

import flowopt.adaptive.Costs;
import flowopt.adaptive.Lineup;
import flowopt.adaptive.Reorderer;
import flowopt.adaptive.Sampling;
import flowopt.adaptive.Tuning;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/** What the paper's policies share: they profile a fixed share of the dropped rows. */
abstract class PaperReorderer implements Reorderer {
  /**
   * Sweep and LocalSwaps cannot reuse profiles from another order, so they judge on this part of a
   * window. Waiting for a whole one would make them slower to adapt than they need be.
   */
  private static final int STAGES_PER_WINDOW = 5;

  final Lineup lineup;
  final Costs costs;
  private final Tuning tuning;
  private final SplittableRandom random;

  PaperReorderer(Lineup lineup, Costs costs, Tuning tuning, SplittableRandom random) {
    this.lineup = lineup;
    this.costs = costs;
    this.tuning = tuning;
    this.random = random;
  }

  /** Learns from a row that was dropped at the position. */
  abstract void profile(int position, IntPredicate drops);

  @Override
  public final int nextVisit() {
    return Sampling.gap(random, tuning.profileChance);
  }

  @Override
  public final boolean timesVisit() {
    return true;
  }

  @Override
  public final void visit(int position, IntPredicate drops) {
    if (position < lineup.size()) {
      profile(position, drops);
    }
  }

  final int stageLength() {
    return Math.max(1, tuning.window / STAGES_PER_WINDOW);
  }

  /** Whether a later filter breaks the greedy invariant, given what each drops of the same rows. */
  final boolean violates(int later, int laterDrops, int holder, int holderDrops) {
    return holderDrops * costs.of(later) < tuning.alpha * laterDrops * costs.of(holder);
  }
}
