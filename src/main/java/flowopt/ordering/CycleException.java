package flowopt.ordering;

import flowopt.BadInputException;
import java.util.BitSet;
import java.util.List;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/** The precedence pairs contradict each other, so no order is legal. */
public final class CycleException extends BadInputException {
  private static final long serialVersionUID = 1L;

  private final int[] tasks;

  private CycleException(List<Integer> cycle) {
    super("tasks " + cycle + " must each come before the next, in a circle; remove one pair");
    this.tasks = cycle.stream().mapToInt(Integer::intValue).toArray();
  }

  /** The tasks of one cycle: each must come before the next, and the last before the first. */
  public int[] tasks() {
    return tasks.clone();
  }

  /** Finds a short cycle among pairs that are known to hold one. */
  static CycleException among(BitSet[] before) {
    Graph<Integer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
    for (int task = 0; task < before.length; task++) {
      graph.addVertex(task);
    }
    for (int task = 0; task < before.length; task++) {
      for (int earlier : before[task].stream().toArray()) {
        graph.addEdge(earlier, task);
      }
    }
    // The user's order is mostly right, so a pair that points backwards is the likely mistake.
    for (Graph<Integer, DefaultEdge> knot :
        new KosarajuStrongConnectivityInspector<>(graph).getStronglyConnectedComponents()) {
      for (DefaultEdge pair : knot.edgeSet()) {
        int from = graph.getEdgeSource(pair);
        int to = graph.getEdgeTarget(pair);
        if (from >= to) {
          return new CycleException(
              BFSShortestPath.findPathBetween(graph, to, from).getVertexList());
        }
      }
    }
    throw new IllegalArgumentException("the pairs hold no cycle");
  }
}
