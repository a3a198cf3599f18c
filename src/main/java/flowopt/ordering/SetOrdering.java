package flowopt.ordering;

import flowopt.ordering.search.Scale;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The cheapest order under {@link SetCosts}, by dynamic programming over the sets of tasks that a
 * legal order can start with. With m such sets it takes O(mn) time and memory. A chain has n + 1 of
 * them, and n free tasks have 2ⁿ.
 */
public final class SetOrdering {
  /** A set of tasks done, the ways on from it, and the cheapest of those. */
  private static final class State {
    final BitSet done;
    final List<Move> moves = new ArrayList<>();
    int bestMove;
    double costToEnd;

    State(BitSet done) {
      this.done = done;
    }
  }

  private static final class Move {
    final int task;
    final State target;

    Move(int task, State target) {
      this.task = task;
      this.target = target;
    }
  }

  private SetOrdering() {}

  /**
   * Among orders that tie, returns the one that follows the user's longest. Beyond {@code maxSets}
   * it returns nothing, and has not asked for any cost.
   */
  public static Optional<Solution> solve(Precedence precedence, SetCosts costs, int maxSets) {
    List<State> states = explore(precedence, maxSets);
    if (states.size() > maxSets) {
      return Optional.empty();
    }
    for (int i = states.size() - 1; i >= 0; i--) {
      chooseMove(states.get(i), costs);
    }
    int[] order = new int[precedence.size()];
    State state = states.get(0);
    for (int i = 0; i < order.length; i++) {
      Move move = state.moves.get(state.bestMove);
      order[i] = move.task;
      state = move.target;
    }
    return Optional.of(new Solution(order, states.get(0).costToEnd, true, false));
  }

  /** Lists smaller sets first, and stops soon after the bound. */
  private static List<State> explore(Precedence precedence, int maxSets) {
    List<State> states = new ArrayList<>();
    Map<BitSet, State> seen = new HashMap<>();
    states.add(new State(new BitSet()));
    for (int i = 0; i < states.size() && states.size() <= maxSets; i++) {
      State state = states.get(i);
      for (int task = 0; task < precedence.size(); task++) {
        if (precedence.isReady(task, state.done)) {
          BitSet done = (BitSet) state.done.clone();
          done.set(task);
          State target = seen.get(done);
          if (target == null) {
            target = new State(done);
            seen.put(done, target);
            states.add(target);
          }
          state.moves.add(new Move(task, target));
        }
      }
    }
    return states;
  }

  private static void chooseMove(State state, SetCosts costs) {
    for (int i = 0; i < state.moves.size(); i++) {
      Move move = state.moves.get(i);
      double cost = costs.cost(state.done, move.task);
      if (Double.isNaN(cost) || cost < 0) {
        throw new IllegalArgumentException(
            "task " + move.task + " costs " + cost + " after " + state.done);
      }
      double total = cost + move.target.costToEnd;
      if (i == 0 || Scale.PLAIN.cheaper(total, state.costToEnd)) {
        state.bestMove = i;
        state.costToEnd = total;
      }
    }
  }
}
