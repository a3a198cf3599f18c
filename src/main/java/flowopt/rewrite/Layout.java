package flowopt.rewrite;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.ktr.Flow;
import flowopt.ktr.FlowEditor;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Gives moved steps their places on the canvas. A chain's steps take each other's places, so that
 * it reads as it did. A new step goes between its neighbours. What hangs on a step goes with it.
 */
final class Layout {
  /** The room that an icon and its label need. */
  private static final int WIDTH = 88;

  private static final int HEIGHT = 64;

  private final Plan plan;
  private final Analysis analysis;
  private final Map<String, Integer> formerRank = new HashMap<>();
  private final Map<Step, Step> placed = new HashMap<>();
  private final Set<Step> unsettled = new LinkedHashSet<>();

  private Layout(Plan original, Plan plan) {
    this.plan = plan;
    analysis = plan.analysis();
    original.analysis().steps().forEach(step -> formerRank.put(step.key(), formerRank.size()));
  }

  static Plan arrange(Plan original, Plan plan) {
    if (plan.moves().isEmpty()) {
      return plan;
    }
    Layout layout = new Layout(original, plan);
    plan.analysis().chains().forEach(layout::exchangePlaces);
    plan.analysis().steps().stream()
        .filter(layout::needsPlace)
        .forEach(layout::placeBetweenNeighbours);
    layout.unsettled.forEach(layout::stepAside);
    FlowEditor editor = plan.flow().edit();
    plan.analysis().steps().forEach(step -> editor.put(layout.now(step)));
    Analysis arranged = plan.analysis().next(editor.build(), plan.analysis().marks());
    return plan.next(arranged, plan.costs(), Collections.emptySet()).plan().orElse(plan);
  }

  private boolean needsPlace(Step step) {
    return plan.relocated().contains(step.key()) || !formerRank.containsKey(step.key());
  }

  private Step now(Step step) {
    return placed.getOrDefault(step, step);
  }

  private void exchangePlaces(Chain chain) {
    List<Step> steps = new ArrayList<>(chain.steps());
    steps.removeIf(this::needsPlace);
    List<Step> places = new ArrayList<>(steps);
    places.sort(Comparator.comparing(step -> Objects.requireNonNull(formerRank.get(step.key()))));
    places.replaceAll(this::now);
    for (int i = 0; i < steps.size(); i++) {
      move(steps.get(i), places.get(i).x(), places.get(i).y());
    }
  }

  private void placeBetweenNeighbours(Step step) {
    List<Hop> inputs = analysis.mainInputs(step);
    Step before = inputs.isEmpty() ? step : now(inputs.get(0).from());
    Step after = step;
    int gaps = 0;
    while (needsPlace(after) && !analysis.liveOutputs(after).isEmpty()) {
      after = analysis.liveOutputs(after).get(0).to();
      gaps++;
    }
    int x = before.x() + (now(after).x() - before.x()) / (gaps + 1);
    int y = before.y() + (now(after).y() - before.y()) / (gaps + 1);
    move(step, x, y);
    unsettled.add(step);
  }

  private void move(Step step, int x, int y) {
    int dx = x - now(step).x();
    int dy = y - now(step).y();
    placed.put(step, step.at(x, y));
    for (Step satellite : dx == 0 && dy == 0 ? Collections.<Step>emptyList() : satellites(step)) {
      Step was = now(satellite);
      placed.put(satellite, satellite.at(Math.max(0, was.x() + dx), Math.max(0, was.y() + dy)));
      unsettled.add(satellite);
    }
  }

  /** The steps that feed only this one's lookups, and the dead ends that only it feeds. */
  private List<Step> satellites(Step step) {
    Flow flow = analysis.flow();
    List<Step> found = new ArrayList<>();
    for (Hop hop : flow.outputs(step)) {
      if (!analysis.liveOutputs(step).contains(hop) && flow.inputs(hop.to()).size() == 1) {
        found.add(hop.to());
      }
    }
    Deque<Hop> open = new ArrayDeque<>();
    flow.inputs(step).stream().filter(analysis::isInfoHop).forEach(open::add);
    while (!open.isEmpty()) {
      Step feeder = open.remove().from();
      if (flow.outputs(feeder).size() == 1) {
        found.add(feeder);
        open.addAll(flow.inputs(feeder));
      }
    }
    return found;
  }

  /** Moves a step down until it covers no other. */
  private void stepAside(Step step) {
    while (coversAnother(step)) {
      placed.put(step, step.at(now(step).x(), now(step).y() + HEIGHT));
    }
  }

  private boolean coversAnother(Step step) {
    int x = now(step).x();
    int y = now(step).y();
    for (Step other : analysis.steps()) {
      Step there = now(other);
      if (!other.equals(step)
          && Math.abs(there.x() - x) < WIDTH
          && Math.abs(there.y() - y) < HEIGHT) {
        return true;
      }
    }
    return false;
  }
}
