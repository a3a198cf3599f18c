package flowopt.rewrite.move;

import flowopt.ordering.Limit;
import flowopt.ordering.Optimizer;
import flowopt.ordering.Optimizers;
import flowopt.ordering.Precedence;
import flowopt.ordering.Problem;
import flowopt.ordering.SetCosts;
import flowopt.ordering.SetOrdering;
import flowopt.ordering.Solution;
import flowopt.profile.cost.Costs;
import flowopt.profile.cost.Load;
import flowopt.rewrite.Plan;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Poses a chain to an ordering algorithm. */
final class ChainOrder implements SetCosts {
  /** Enough for any eleven free steps; beyond it, costs are taken as linear. */
  private static final int MAX_SETS = 3_000;

  private static final Limit LIMIT = Limit.of(Duration.ofSeconds(2));

  private final Pieces pieces;
  private final Costs costs;
  private final Load input;
  private final Map<BitSet, Load> loadAfter = new HashMap<>();

  private ChainOrder(Plan plan, Pieces pieces) {
    this.pieces = pieces;
    costs = plan.costs();
    Load real = plan.forecast().input(pieces.chain().first());
    input = real.of(Math.max(real.rows(), 1));
  }

  static int[] best(Plan plan, Pieces pieces, Precedence precedence, Optimizer algorithm) {
    ChainOrder order = new ChainOrder(plan, pieces);
    boolean linear =
        IntStream.range(0, pieces.size()).allMatch(i -> plan.costs().isLinear(pieces.get(i).rate));
    Optional<Solution> bySets =
        linear || !algorithm.name().equals(Optimizers.DEFAULT)
            ? Optional.empty()
            : SetOrdering.solve(precedence, order, MAX_SETS);
    return bySets.orElseGet(() -> algorithm.solve(order.linear(precedence), LIMIT)).order();
  }

  /** Each piece's cost and selectivity as they are at its present place. */
  private Problem linear(Precedence precedence) {
    double[] cost = new double[pieces.size()];
    double[] selectivity = new double[pieces.size()];
    Load load = input;
    for (int i = 0; i < pieces.size(); i++) {
      Load in = load.of(Math.max(load.rows(), 1));
      load = costs.through(pieces.get(i).rate, in);
      boolean constant = costs.isLinear(pieces.get(i).rate);
      Load each = constant ? costs.through(pieces.get(i).rate, in.of(1)) : load;
      cost[i] = each.nanos() / (constant ? 1 : in.rows());
      selectivity[i] = each.rows() / (constant ? 1 : in.rows());
    }
    return Problem.of(cost, selectivity, precedence);
  }

  @Override
  public double cost(BitSet done, int next) {
    return costs
        .through(pieces.get(next).rate, loadAfter.computeIfAbsent(done, this::after))
        .nanos();
  }

  private Load after(BitSet done) {
    Load load = input;
    for (int i = done.nextSetBit(0); i >= 0; i = done.nextSetBit(i + 1)) {
      load = costs.through(pieces.get(i).rate, load);
    }
    return load;
  }
}
