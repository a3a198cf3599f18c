package flowopt.rewrite;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.ktr.Flow;
import flowopt.ktr.FlowEditor;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives moved steps their places on the canvas. A chain's steps take each other's places, so that
 * it reads as it did. A new step goes into the line between its neighbours, and the steps beyond it
 * make room. What hangs on a step goes with it.
 */
final class Layout {
  private static final int X = 0;
  private static final int Y = 1;

  /** The room that an icon and a short label need, across and down. */
  private static final int[] ROOM = {88, 64};

  /** How far apart a person puts steps, across and down. */
  private static final int[] PITCH = {128, 96};

  private final Plan plan;
  private final Analysis analysis;
  private final Map<String, Integer> formerRank = new HashMap<>();
  private final Map<String, int[]> places = new HashMap<>();
  private final Set<Step> unsettled = new LinkedHashSet<>();

  private Layout(Plan original, Plan plan) {
    this.plan = plan;
    analysis = plan.analysis();
    original.analysis().steps().forEach(step -> formerRank.put(step.key(), formerRank.size()));
    plan.flow().steps().forEach(step -> places.put(step.key(), new int[] {step.x(), step.y()}));
  }

  static Plan arrange(Plan original, Plan plan) {
    if (plan.moves().isEmpty()) {
      return plan;
    }
    Layout layout = new Layout(original, plan);
    plan.analysis().chains().forEach(layout::exchangePlaces);
    plan.analysis().steps().stream().filter(layout::needsPlace).forEach(layout::place);
    layout.unsettled.forEach(layout::stepAside);
    FlowEditor editor = plan.flow().edit();
    for (Step step : plan.flow().steps()) {
      int[] place = layout.placeOf(step);
      if (place[X] != step.x() || place[Y] != step.y()) {
        editor.put(step.at(place[X], place[Y]));
      }
    }
    Analysis arranged = plan.analysis().next(editor.build(), plan.analysis().marks());
    return plan.next(arranged, plan.costs(), Collections.emptySet()).plan().orElse(plan);
  }

  private boolean needsPlace(Step step) {
    return plan.relocated().contains(step.key()) || !formerRank.containsKey(step.key());
  }

  private int[] placeOf(Step step) {
    return Objects.requireNonNull(places.get(step.key()));
  }

  private void exchangePlaces(Chain chain) {
    List<Step> steps = new ArrayList<>(chain.steps());
    steps.removeIf(this::needsPlace);
    List<int[]> inLine =
        steps.stream()
            .sorted(
                Comparator.comparing(step -> Objects.requireNonNull(formerRank.get(step.key()))))
            .map(step -> placeOf(step).clone())
            .collect(Collectors.toList());
    for (int i = 0; i < steps.size(); i++) {
      move(steps.get(i), inLine.get(i));
    }
  }

  /** The steps before it have their places. */
  private void place(Step step) {
    List<Hop> inputs = analysis.mainInputs(step);
    int[] before = placeOf(inputs.isEmpty() ? step : inputs.get(0).from());
    Step next = step;
    int gaps = 1;
    while (needsPlace(next) && !analysis.liveOutputs(next).isEmpty()) {
      next = analysis.liveOutputs(next).get(0).to();
      gaps++;
    }
    int[] after = placeOf(next);
    int axis = Math.abs(after[Y] - before[Y]) > 2L * Math.abs(after[X] - before[X]) ? Y : X;
    int[] place = before.clone();
    if (needsPlace(next) || after[axis] == before[axis]) {
      // A bin for rejected rows hangs below its filter, and the end of a line goes on to the right.
      int onward = analysis.isDeadEnd(step) ? Y : X;
      place[onward] += PITCH[onward];
    } else {
      makeRoom(axis, before, after, gaps * PITCH[axis]);
      place[axis] = before[axis] + (after[axis] - before[axis]) / gaps;
      // Where a line fans out, the step joins the row of its branch.
      boolean branches = !inputs.isEmpty() && analysis.liveOutputs(inputs.get(0).from()).size() > 1;
      place[1 - axis] = (branches ? after : before)[1 - axis];
    }
    move(step, place);
    unsettled.add(step);
  }

  /** Shifts all that lies beyond the gap, so that nothing else changes its relative place. */
  private void makeRoom(int axis, int[] one, int[] other, int wanted) {
    int gap = Math.abs(one[axis] - other[axis]);
    int cut = Math.max(one[axis], other[axis]) - Math.min(gap, ROOM[axis]) / 2;
    if (gap < wanted) {
      places.values().forEach(place -> place[axis] += place[axis] >= cut ? wanted - gap : 0);
    }
  }

  private void move(Step step, int[] to) {
    int[] place = placeOf(step);
    int[] by = {to[X] - place[X], to[Y] - place[Y]};
    System.arraycopy(to, 0, place, 0, place.length);
    for (Step satellite :
        by[X] == 0 && by[Y] == 0 ? Collections.<Step>emptyList() : satellites(step)) {
      int[] own = placeOf(satellite);
      Arrays.setAll(own, axis -> Math.max(0, own[axis] + by[axis]));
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
    int[] own = placeOf(step);
    while (places.values().stream().filter(other -> covers(own, other)).count() > 1) {
      own[Y] += ROOM[Y];
    }
  }

  private static boolean covers(int[] one, int[] other) {
    return Math.abs(one[X] - other[X]) < ROOM[X] && Math.abs(one[Y] - other[Y]) < ROOM[Y];
  }
}
