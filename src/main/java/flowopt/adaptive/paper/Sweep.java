package flowopt.adaptive.paper;

import flowopt.adaptive.Costs;
import flowopt.adaptive.Lineup;
import flowopt.adaptive.Tuning;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Sweep. Each stage asks whether the filter at one position belongs earlier, so a profiled row
 * meets at most that one more filter. It settles where A-Greedy does, but takes a round of stages.
 */
public final class Sweep extends PaperReorderer {
  private final int[] droppedAt;

  /** Of the rows in {@link #droppedAt}, those that the candidate drops too. */
  private final int[] alsoByCandidate;

  private int candidate = 1;
  private int profiles;

  public Sweep(Lineup lineup, Costs costs, Tuning tuning, SplittableRandom random) {
    super(lineup, costs, tuning, random);
    droppedAt = new int[lineup.size()];
    alsoByCandidate = new int[lineup.size()];
  }

  @Override
  void profile(int position, IntPredicate drops) {
    droppedAt[position]++;
    if (position == candidate || (position < candidate && drops.test(lineup.filters[candidate]))) {
      alsoByCandidate[position]++;
    }
    if (++profiles == stageLength()) {
      endStage();
    }
  }

  private void endStage() {
    int[] order = lineup.filters;
    int target = candidate;
    int candidateDrops = alsoByCandidate[candidate];
    for (int position = candidate - 1; position >= 0; position--) {
      candidateDrops += alsoByCandidate[position];
      if (violates(order[candidate], candidateDrops, order[position], droppedAt[position])) {
        target = position;
      }
    }
    lineup.change(Lineup.moved(order, candidate, target));
    candidate = candidate % (lineup.size() - 1) + 1;
    profiles = 0;
    Arrays.fill(droppedAt, 0);
    Arrays.fill(alsoByCandidate, 0);
  }
}
