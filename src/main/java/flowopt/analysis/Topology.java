package flowopt.analysis;

import flowopt.BadInputException;
import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Walks along hops, without recursion, since a chain may be thousands of steps long. */
public final class Topology {
  private Topology() {}

  /** Each step after all that feed it, and the steps of a chain next to each other. */
  static List<Step> sorted(Flow flow) {
    Map<Step, Integer> waiting = new HashMap<>();
    Deque<Step> ready = new ArrayDeque<>();
    for (Step step : flow.steps()) {
      if (flow.inputs(step).isEmpty()) {
        ready.addLast(step);
      } else {
        waiting.put(step, flow.inputs(step).size());
      }
    }
    List<Step> order = new ArrayList<>();
    while (!ready.isEmpty()) {
      Step step = ready.removeFirst();
      order.add(step);
      for (Hop hop : flow.outputs(step)) {
        if (waiting.merge(hop.to(), -1, Integer::sum) == 0) {
          waiting.remove(hop.to());
          ready.addFirst(hop.to());
        }
      }
    }
    if (!waiting.isEmpty()) {
      throw new BadInputException(
          flow.source()
              + ": the hops form a loop, "
              + loop(flow, waiting.keySet())
              + "; remove one");
    }
    return order;
  }

  /** Every stuck step has a stuck predecessor, so walking backwards must close a loop. */
  private static String loop(Flow flow, Set<Step> stuck) {
    List<Step> path = new ArrayList<>();
    Step step = flow.steps().stream().filter(stuck::contains).findFirst().get();
    while (!path.contains(step)) {
      path.add(step);
      step = flow.inputs(step).stream().map(Hop::from).filter(stuck::contains).findFirst().get();
    }
    List<Step> loop = new ArrayList<>(path.subList(path.indexOf(step), path.size()));
    loop.add(step);
    Collections.reverse(loop);
    return loop.stream().map(Step::toString).collect(Collectors.joining(" > "));
  }

  /** The step and every step that its rows can reach. */
  public static Set<Step> downstream(Flow flow, Step start) {
    return downstream(flow, Collections.singleton(start));
  }

  static Set<Step> downstream(Flow flow, Set<Step> starts) {
    return reach(starts, flow::outputs, Hop::to);
  }

  /** The step and every step whose rows can reach it. */
  public static Set<Step> upstream(Flow flow, Step start) {
    return upstream(flow, Collections.singleton(start));
  }

  static Set<Step> upstream(Flow flow, Set<Step> starts) {
    return reach(starts, flow::inputs, Hop::from);
  }

  private static Set<Step> reach(
      Set<Step> starts, Function<Step, List<Hop>> hops, Function<Hop, Step> end) {
    Set<Step> reached = new LinkedHashSet<>(starts);
    Deque<Step> open = new ArrayDeque<>(reached);
    while (!open.isEmpty()) {
      hops.apply(open.remove()).stream().map(end).filter(reached::add).forEach(open::add);
    }
    return reached;
  }
}
