package flowopt.ordering.search;

import java.util.BitSet;
import java.util.Comparator;

/**
 * The numbers of some tasks, held in one {@link Scale}. Others read the fields, and never write
 * them.
 */
public final class Tasks {
  public final Scale scale;
  public final double[] cost;
  public final double[] selectivity;
  public final double[] rank;

  /** The tasks that neither drop nor add rows. */
  public final BitSet neutral = new BitSet();

  private Tasks(Scale scale, int size) {
    this.scale = scale;
    cost = new double[size];
    selectivity = new double[size];
    rank = new double[size];
  }

  public static Tasks of(double[] costs, double[] selectivities) {
    Scale scale = Scale.suiting(costs, selectivities);
    Tasks tasks = new Tasks(scale, costs.length);
    for (int task = 0; task < costs.length; task++) {
      // Adding zero turns -0.0, which would flip the sign of a rank, into 0.0.
      tasks.set(task, scale.encode(costs[task] + 0.0), scale.encode(selectivities[task] + 0.0));
    }
    return tasks;
  }

  /** The tasks of a run, numbered by their place in it. */
  public Tasks select(int[] run) {
    Tasks chosen = new Tasks(scale, run.length);
    for (int i = 0; i < run.length; i++) {
      chosen.set(i, cost[run[i]], selectivity[run[i]]);
    }
    return chosen;
  }

  private void set(int task, double scaledCost, double scaledSelectivity) {
    cost[task] = scaledCost;
    selectivity[task] = scaledSelectivity;
    rank[task] = scale.rank(scaledCost, scaledSelectivity);
    neutral.set(task, scaledSelectivity == scale.one());
  }

  /** The cost of the task, followed by a run of the given cost. */
  public double before(int task, double costOfRest) {
    return scale.then(cost[task], selectivity[task], costOfRest);
  }

  public double costOf(int[] run) {
    double total = scale.zero();
    for (int i = run.length - 1; i >= 0; i--) {
      total = before(run[i], total);
    }
    return total;
  }

  public double rankOf(int[] run) {
    double rows = scale.one();
    for (int task : run) {
      rows = scale.times(rows, selectivity[task]);
    }
    return scale.rank(costOf(run), rows);
  }

  public boolean cheaper(int[] run, int[] other) {
    return scale.cheaper(costOf(run), costOf(other));
  }

  /** Highest rank first, and the user's order among equals. */
  public Comparator<Integer> byRank() {
    return (a, b) -> compare(rank[a], a, rank[b], b);
  }

  public static int compare(double rank, int task, double otherRank, int otherTask) {
    int byRank = Double.compare(otherRank, rank);
    return byRank != 0 ? byRank : Integer.compare(task, otherTask);
  }
}
