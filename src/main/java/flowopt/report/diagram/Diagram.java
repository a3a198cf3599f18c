package flowopt.report.diagram;

import static flowopt.report.diagram.Places.BOX_HEIGHT;
import static flowopt.report.diagram.Places.BOX_WIDTH;
import static flowopt.report.diagram.Places.LINE_HEIGHT;

import flowopt.ktr.Hop;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.optimizer.Outcome;
import flowopt.profile.cost.Forecast;
import flowopt.report.Figures;
import flowopt.rewrite.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * A plan as a picture: each step with its share of the time, and hops as thick as their rows. It is
 * immutable and keeps no analysis, so that one thread can make it and another draw it.
 */
public final class Diagram {
  private static final int MARGIN = 14;
  private static final int HALO = 5;
  private static final int THICKEST = 10;
  private static final int ARROW = 9;

  /** A step. The point is the centre of its box. */
  public static final class Node {
    public final StepCost cost;
    public final boolean isMoved;
    public final int x;
    public final int y;
    final List<String> label;

    private Node(StepCost cost, boolean isMoved, int x, int y, List<String> label) {
      this.cost = cost;
      this.isMoved = isMoved;
      this.x = x;
      this.y = y;
      this.label = label;
    }

    int halfWidth() {
      return Math.max(BOX_WIDTH, label.stream().mapToInt(Labels::width).max().orElse(0)) / 2;
    }

    int bottom() {
      return y + BOX_HEIGHT / 2 + HALO + label.size() * LINE_HEIGHT;
    }

    /** The whole name, with the figures that the picture leaves out. */
    public String description() {
      return cost.step.name()
          + "\n"
          + Figures.count(cost.rows, "row")
          + ", "
          + Figures.time(cost.nanos)
          + ", "
          + cost.shareText()
          + " of the time";
    }
  }

  static final class Edge {
    final Node from;
    final Node to;
    final double rows;
    final int width;

    /** A hop that carries lookup rows or errors. */
    final boolean isSide;

    private Edge(Node from, Node to, double rows, int width, boolean isSide) {
      this.from = from;
      this.to = to;
      this.rows = rows;
      this.width = width;
      this.isSide = isSide;
    }
  }

  private final Map<String, Node> nodes = new LinkedHashMap<>();
  final List<Edge> edges = new ArrayList<>();
  private int width;
  private int height;

  private Diagram(Plan plan, Set<String> moved, double mostRows) {
    Forecast forecast = plan.forecast();
    Map<Step, Places.Place> places = Places.of(plan.analysis());
    List<Node> unshifted = new ArrayList<>();
    for (StepCost cost : StepCost.of(forecast)) {
      Places.Place at = Objects.requireNonNull(places.get(cost.step));
      List<String> label = Labels.wrap(cost.step.name(), at.labelWidth, at.labelLines);
      unshifted.add(new Node(cost, moved.contains(cost.step.key()), at.x, at.y, label));
    }
    int left = unshifted.stream().mapToInt(n -> n.x - n.halfWidth()).min().orElse(0) - MARGIN;
    int top = unshifted.stream().mapToInt(n -> n.y - BOX_HEIGHT / 2).min().orElse(0) - MARGIN;
    for (Node n : unshifted) {
      Node node = new Node(n.cost, n.isMoved, n.x - left, n.y - top, n.label);
      nodes.put(node.cost.step.key(), node);
      width = Math.max(width, node.x + node.halfWidth() + MARGIN);
      height = Math.max(height, node.bottom() + MARGIN);
    }
    for (Hop hop : plan.flow().hops()) {
      double rows = forecast.rowsWithRejects(hop);
      int thickness = 1 + (int) Math.round((THICKEST - 1) * rows / mostRows);
      boolean side = plan.analysis().isInfoHop(hop) || plan.analysis().isErrorHop(hop);
      edges.add(new Edge(node(hop.from()), node(hop.to()), rows, thickness, side));
    }
  }

  /** A flow by itself. */
  public static Diagram of(Plan plan) {
    return new Diagram(plan, Collections.emptySet(), mostRows(plan));
  }

  public static Diagram before(Outcome outcome) {
    return beside(outcome.original(), outcome.best(), outcome);
  }

  public static Diagram after(Outcome outcome) {
    return beside(outcome.best(), outcome.original(), outcome);
  }

  /** Both pictures share one scale of rows, and highlight what the other one lacks. */
  private static Diagram beside(Plan plan, Plan other, Outcome outcome) {
    Set<String> moved = new HashSet<>();
    outcome.moves().forEach(move -> move.changes().forEach(c -> moved.add(Names.key(c.step()))));
    plan.flow().steps().stream()
        .filter(step -> !other.flow().find(step.name()).isPresent())
        .forEach(step -> moved.add(step.key()));
    return new Diagram(plan, moved, Math.max(mostRows(plan), mostRows(other)));
  }

  private static double mostRows(Plan plan) {
    return plan.flow().hops().stream()
        .mapToDouble(plan.forecast()::rowsWithRejects)
        .reduce(1, Math::max);
  }

  private Node node(Step step) {
    return Objects.requireNonNull(nodes.get(step.key()));
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  /** In flow order. */
  public List<Node> nodes() {
    return new ArrayList<>(nodes.values());
  }

  /** The names at the start and the end of each hop in turn, which tell one wiring from another. */
  public List<String> hopEnds() {
    List<String> names = new ArrayList<>();
    for (Edge edge : edges) {
      names.add(edge.from.cost.step.name());
      names.add(edge.to.cost.step.name());
    }
    return names;
  }

  public Optional<Node> find(String step) {
    return Optional.ofNullable(nodes.get(Names.key(step)));
  }

  /** The step whose box or name covers the point. */
  public Optional<Node> at(int x, int y) {
    return nodes.values().stream()
        .filter(node -> Math.abs(node.x - x) <= node.halfWidth())
        .filter(node -> y >= node.y - BOX_HEIGHT / 2 && y <= node.bottom())
        .findFirst();
  }

  public void draw(Pen pen) {
    edges.forEach(edge -> draw(pen, edge));
    nodes.values().forEach(node -> draw(pen, node));
  }

  private static void draw(Pen pen, Node node) {
    pen.describe(node.description());
    int x = node.x - BOX_WIDTH / 2;
    int y = node.y - BOX_HEIGHT / 2;
    if (node.isMoved) {
      pen.box(x - HALO, y - HALO, BOX_WIDTH + 2 * HALO, BOX_HEIGHT + 2 * HALO, Ink.MOVED);
      pen.box(x - 2, y - 2, BOX_WIDTH + 4, BOX_HEIGHT + 4, Ink.PAPER);
    }
    node.cost.drawShare(pen, x, y, BOX_WIDTH, BOX_HEIGHT);
    int top = y + BOX_HEIGHT + HALO + 1;
    for (String line : node.label) {
      // Keeps the name legible where a hop passes behind it.
      int wide = Labels.width(line);
      pen.box(node.x - wide / 2, top, wide, LINE_HEIGHT, Ink.PAPER);
      pen.text(line, node.x, top + LINE_HEIGHT / 2, node.isMoved ? Ink.MOVED : Ink.TEXT);
      top += LINE_HEIGHT;
    }
  }

  private static void draw(Pen pen, Edge edge) {
    double length = Math.hypot(edge.to.x - edge.from.x, edge.to.y - edge.from.y);
    if (length == 0) {
      return;
    }
    double dx = (edge.to.x - edge.from.x) / length;
    double dy = (edge.to.y - edge.from.y) / length;
    // A hop that comes from below ends under the name.
    double rise = dy < 0 ? edge.to.bottom() - edge.to.y + 2 : BOX_HEIGHT / 2.0 + HALO;
    double toRim = Math.min((BOX_WIDTH / 2.0 + HALO) / Math.abs(dx), rise / Math.abs(dy));
    double tipX = edge.to.x - dx * toRim;
    double tipY = edge.to.y - dy * toRim;
    int x = round(tipX - dx * ARROW);
    int y = round(tipY - dy * ARROW);
    double wing = 4 + edge.width / 2.0;
    pen.describe(
        edge.from.cost.step + " to " + edge.to.cost.step + "\n" + Figures.count(edge.rows, "row"));
    pen.line(edge.from.x, edge.from.y, x, y, edge.width, edge.isSide, Ink.HOP);
    int sideX = round(dy * wing);
    int sideY = round(dx * wing);
    pen.polygon(
        new int[] {round(tipX), round(tipY), x + sideX, y - sideY, x - sideX, y + sideY}, Ink.HOP);
  }

  private static int round(double value) {
    return (int) Math.round(value);
  }
}
