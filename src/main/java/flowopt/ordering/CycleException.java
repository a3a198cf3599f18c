package flowopt.ordering;

import flowopt.BadInputException;
import java.util.BitSet;
import java.util.List;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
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

  /**
   * Every task that could not be sorted waits for another such task. So two pairs for each of them
   * are enough to hold a cycle, and keep the graph small among a million pairs.
   */
  static CycleException among(BitSet[] before, BitSet sorted) {
    Graph<Integer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
    for (int task = sorted.nextClearBit(0);
        task < before.length;
        task = sorted.nextClearBit(task + 1)) {
      BitSet awaited = (BitSet) before[task].clone();
      awaited.andNot(sorted);
      Graphs.addEdgeWithVertices(graph, awaited.nextSetBit(0), task);
      Graphs.addEdgeWithVertices(graph, awaited.length() - 1, task);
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
