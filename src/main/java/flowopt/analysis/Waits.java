package flowopt.analysis;

import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.StepFacts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/**
 * Finds the split-and-rejoin shapes that hang once their row sets fill.
 *
 * <p>A step can wait for any input. It can wait for room on an output too, unless the receiver
 * always takes rows: a sort does, and so does a lookup on its only info input. A hang is a ring of
 * such waits that uses no hop twice and holds a step that insists on one particular input.
 */
public final class Waits {
  private final Analysis analysis;
  private final Set<Hop> onRing;
  private final Set<Hop> tight = new HashSet<>();
  private final List<Ring> rings = new ArrayList<>();

  /** Steps whose streams split and rejoin, and can then wait for each other for ever. */
  public static final class Ring {
    private final List<Step> forks;
    private final List<Step> joins;

    Ring(List<Step> forks, List<Step> joins) {
      this.forks = forks;
      this.joins = joins;
    }

    public List<Step> joins() {
      return joins;
    }

    @Override
    public String toString() {
      return "rows split at " + names(forks) + " and rejoin at " + names(joins);
    }

    private static String names(List<Step> steps) {
      return steps.stream().map(Step::toString).collect(Collectors.joining(", "));
    }
  }

  Waits(Analysis analysis) {
    this.analysis = analysis;
    analysis.placement().awaited().forEach(this::tightenAround);
    onRing = onRings(analysis.flow().hops());
    if (onRing.isEmpty()) {
      return;
    }
    Graph<Step, DefaultEdge> waitsFor = new DefaultDirectedGraph<>(DefaultEdge.class);
    for (Hop hop : analysis.flow().hops()) {
      if (onRing.contains(hop)) {
        waitsFor.addVertex(hop.from());
        waitsFor.addVertex(hop.to());
        waitsFor.addEdge(hop.to(), hop.from());
        if (!alwaysTakesRows(hop)) {
          waitsFor.addEdge(hop.from(), hop.to());
        }
      }
    }
    for (Set<Step> group :
        new KosarajuStrongConnectivityInspector<>(waitsFor).stronglyConnectedSets()) {
      if (group.size() > 1) {
        examine(group);
      }
    }
  }

  /**
   * The awaited steps finish only if their rows find room without the waiter's help: ahead of the
   * waiter, and ahead of any step that also needs the waiter's rows.
   */
  private void tightenAround(Step waiter, Set<Step> awaited) {
    Flow flow = analysis.flow();
    Set<Step> later = Topology.downstream(flow, waiter);
    Set<Step> feeding = Topology.upstream(flow, later);
    for (Step step : Topology.downstream(flow, Topology.upstream(flow, awaited))) {
      if (!later.contains(step)) {
        flow.outputs(step).stream().filter(hop -> feeding.contains(hop.to())).forEach(tight::add);
      }
    }
  }

  private void examine(Set<Step> group) {
    List<Hop> inside = new ArrayList<>();
    for (Step step : group) {
      analysis.flow().outputs(step).stream()
          .filter(hop -> group.contains(hop.to()))
          .forEach(inside::add);
    }
    Set<Hop> ring = onRings(inside);
    List<Step> forks = new ArrayList<>();
    List<Step> joins = new ArrayList<>();
    for (Step step : group) {
      if (count(analysis.flow().outputs(step), ring) > 1) {
        forks.add(step);
      }
      if (count(analysis.flow().inputs(step), ring) > 0 && insistsOnOneInput(step)) {
        joins.add(step);
      }
    }
    if (!joins.isEmpty()) {
      tight.addAll(ring);
      forks.sort(Comparator.comparing(Step::key));
      joins.sort(Comparator.comparing(Step::key));
      rings.add(new Ring(forks, joins));
    }
  }

  private static long count(List<Hop> hops, Set<Hop> among) {
    return hops.stream().filter(among::contains).count();
  }

  private boolean alwaysTakesRows(Hop hop) {
    StepFacts receiver = analysis.facts(hop.to());
    int infoHops = analysis.flow().inputs(hop.to()).size() - analysis.mainInputs(hop.to()).size();
    return receiver.isUnderstood()
        && (analysis.isInfoHop(hop) ? infoHops == 1 : receiver.blocks() && infoHops == 0);
  }

  private boolean insistsOnOneInput(Step step) {
    StepFacts facts = analysis.facts(step);
    List<Hop> inputs = analysis.flow().inputs(step);
    return inputs.size() > 1
        && (!facts.isUnderstood()
            || facts.rebuildsRow()
            || facts.fixedReason().isPresent() != facts.effectReason().isPresent()
            || inputs.stream().anyMatch(hop -> facts.namesInput(hop.from().key())));
  }

  /**
   * The hops that lie on a ring when directions are ignored: each extra hop closes one in a tree.
   */
  private static Set<Hop> onRings(Collection<Hop> hops) {
    Map<Step, List<Hop>> around = new HashMap<>();
    for (Hop hop : hops) {
      around.computeIfAbsent(hop.from(), step -> new ArrayList<>()).add(hop);
      around.computeIfAbsent(hop.to(), step -> new ArrayList<>()).add(hop);
    }
    Map<Step, Integer> depth = new HashMap<>();
    Map<Step, Hop> toParent = new HashMap<>();
    Set<Hop> extra = new HashSet<>(hops);
    for (Step root : around.keySet()) {
      Deque<Step> open = new ArrayDeque<>();
      if (depth.putIfAbsent(root, 0) == null) {
        open.add(root);
      }
      while (!open.isEmpty()) {
        Step step = open.remove();
        for (Hop hop : around.getOrDefault(step, new ArrayList<>())) {
          Step other = otherEnd(hop, step);
          if (depth.putIfAbsent(other, depth.getOrDefault(step, 0) + 1) == null) {
            toParent.put(other, hop);
            extra.remove(hop);
            open.add(other);
          }
        }
      }
    }
    Set<Hop> found = new HashSet<>(extra);
    for (Hop hop : extra) {
      Step[] ends = {hop.from(), hop.to()};
      while (!ends[0].equals(ends[1])) {
        int deeper = depth.getOrDefault(ends[0], 0) >= depth.getOrDefault(ends[1], 0) ? 0 : 1;
        Hop up = Objects.requireNonNull(toParent.get(ends[deeper]));
        found.add(up);
        ends[deeper] = otherEnd(up, ends[deeper]);
      }
    }
    return found;
  }

  private static Step otherEnd(Hop hop, Step step) {
    return hop.from().equals(step) ? hop.to() : hop.from();
  }

  /** Whether the hop's two ends are also connected in another way. */
  public boolean isOnRing(Hop hop) {
    return onRing.contains(hop);
  }

  /** Whether the run may depend on how many rows this hop can hold. */
  public boolean isTight(Hop hop) {
    return tight.contains(hop);
  }

  public List<Ring> rings() {
    return rings;
  }
}
