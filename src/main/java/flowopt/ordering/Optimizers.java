package flowopt.ordering;

import flowopt.BadInputException;
import flowopt.ordering.exact.Backtracking;
import flowopt.ordering.exact.Exact;
import flowopt.ordering.exact.SubsetDp;
import flowopt.ordering.exact.TopSort;
import flowopt.ordering.heuristic.GreedyBackwards;
import flowopt.ordering.heuristic.GreedyForwards;
import flowopt.ordering.heuristic.Kbz;
import flowopt.ordering.heuristic.Partition;
import flowopt.ordering.heuristic.RankOrderingOne;
import flowopt.ordering.heuristic.RankOrderingThree;
import flowopt.ordering.heuristic.RankOrderingTwo;
import flowopt.ordering.heuristic.Swap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The optimizers, by name. */
public final class Optimizers {
  public static final String DEFAULT = "exact";

  private static final List<Optimizer> ALL =
      Arrays.asList(
          new Exact(),
          new Backtracking(),
          new SubsetDp(),
          new TopSort(),
          new Swap(),
          new GreedyForwards(),
          new GreedyBackwards(),
          new Partition(),
          new Kbz(),
          new RankOrderingOne(),
          new RankOrderingTwo(),
          new RankOrderingThree());

  private Optimizers() {}

  public static List<String> names() {
    List<String> names = new ArrayList<>();
    for (Optimizer optimizer : ALL) {
      names.add(optimizer.name());
    }
    return names;
  }

  /** Ignores case, and lists the names if there is no such optimizer. */
  public static Optimizer named(String name) {
    for (Optimizer optimizer : ALL) {
      if (optimizer.name().equalsIgnoreCase(name)) {
        return optimizer;
      }
    }
    throw new BadInputException(
        "there is no algorithm '" + name + "'; choose one of " + String.join(", ", names()));
  }
}
