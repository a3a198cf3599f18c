package flowopt.analysis;

import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Cuts a flow into chains. */
final class Chains {
  /**
   * Constraints grow with the square of the length. Public flows have at most 33 steps in a row.
   */
  static final int MAX_LENGTH = 128;

  private Chains() {}

  static List<Chain> of(Analysis analysis) {
    Set<Step> free = new HashSet<>();
    for (Step step : analysis.steps()) {
      if (!analysis.placement().hold(step).isPresent()) {
        free.add(step);
      }
    }
    List<Chain> chains = new ArrayList<>();
    for (Step first : analysis.steps()) {
      if (!free.remove(first)) {
        continue;
      }
      List<Step> steps = new ArrayList<>();
      steps.add(first);
      List<Hop> exits = analysis.liveOutputs(first);
      while (steps.size() < MAX_LENGTH
          && exits.size() == 1
          && analysis.mainInputs(exits.get(0).to()).equals(exits)
          && free.remove(exits.get(0).to())) {
        steps.add(exits.get(0).to());
        exits = analysis.liveOutputs(exits.get(0).to());
      }
      chains.add(new Chain(analysis, steps));
    }
    return chains;
  }
}
