package flowopt.profile.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The rows on each hop, worked out from the counters that Kettle keeps for each step. A filter's
 * "written" covers both of its targets, so what it passed is told by what those steps read.
 */
public final class HopRows {
  /** How a step's rows reach its hops. */
  public enum Output {
    ROUTED,
    DEALT,
    COPIED;

    public static Output of(boolean routes, boolean distributes) {
      return routes ? ROUTED : distributes ? DEALT : COPIED;
    }
  }

  private final Map<String, Node> nodes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private int unknown;

  private static final class Node {
    final List<Edge> in = new ArrayList<>();
    final List<Edge> out = new ArrayList<>();
    final List<Edge> errors = new ArrayList<>();
    Output output = Output.DEALT;
    long read;
    long written;
    long rejected;

    /** Kettle counts a copied row once for each hop. */
    long distinctRows() {
      return written / (output == Output.COPIED ? Math.max(1, out.size()) : 1);
    }
  }

  private static final class Edge {
    final String to;
    boolean known;
    long rows;

    Edge(String to) {
      this.to = to;
    }
  }

  /** Call it for each copy of the step. */
  public void addStep(String name, long read, long written, long rejected, Output output) {
    Node node = node(name);
    node.read += read;
    node.written += written;
    node.rejected += rejected;
    // A copy that wrote nothing has not shown that it routes.
    node.output = node.output == Output.ROUTED ? Output.ROUTED : output;
  }

  public void addHop(String from, String to, boolean isErrorHop) {
    Edge edge = new Edge(to);
    (isErrorHop ? node(from).errors : node(from).out).add(edge);
    node(to).in.add(edge);
    unknown++;
  }

  private Node node(String name) {
    return nodes.computeIfAbsent(name, key -> new Node());
  }

  /** The hops out of a step add up to what it wrote, and those into it to what it read. */
  public HopRows solve() {
    for (Node node : nodes.values()) {
      settle(node.errors, node.rejected, Integer.MAX_VALUE);
      if (node.output == Output.COPIED) {
        node.out.forEach(edge -> set(edge, node.distinctRows()));
      } else {
        settle(node.out, node.written, 1);
      }
    }
    // Where the sums leave several hops open, those share the rest evenly.
    for (int mostOpen = 1; unknown > 0; ) {
      int before = unknown;
      nodes.values().forEach(node -> settle(node.in, node.read, 1));
      for (Node node : nodes.values()) {
        settle(node.out, node.written, unknown == before ? mostOpen : 0);
      }
      mostOpen = unknown < before ? 1 : mostOpen + 1;
    }
    return this;
  }

  private void settle(List<Edge> edges, long total, int mostOpen) {
    List<Edge> open = new ArrayList<>(edges);
    open.removeIf(edge -> edge.known);
    long rest = Math.max(0, total - sum(edges));
    for (int i = 0; i < open.size() && open.size() <= mostOpen; i++) {
      set(open.get(i), (rest + open.size() - 1 - i) / open.size());
    }
  }

  private void set(Edge edge, long rows) {
    edge.known = true;
    edge.rows = rows;
    unknown--;
  }

  private static long sum(List<Edge> edges) {
    long rows = 0;
    for (Edge edge : edges) {
      rows += edge.rows;
    }
    return rows;
  }

  public long into(String step) {
    return sum(node(step).in);
  }

  /** Without the rejected rows. */
  public long outOf(String step) {
    return sum(node(step).out);
  }

  /** Fills in each step's rows, and those that it sent to a step of its choice. */
  public void writeTo(RunResult result) {
    for (Map.Entry<String, Node> step : nodes.entrySet()) {
      Node node = step.getValue();
      StepRun run = result.of(step.getKey());
      run.rowsWritten = node.distinctRows();
      List<Edge> chosen = new ArrayList<>(node.errors);
      if (node.output == Output.ROUTED) {
        chosen.addAll(node.out);
      }
      for (Edge edge : chosen) {
        run.rowsTo.put(edge.to, edge.rows);
      }
    }
  }
}
