package flowopt.plugin.spoon;

import flowopt.BadInputException;
import flowopt.accelerator.AcceleratorMark;
import flowopt.analysis.StoredMarks;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.optimizer.Edits;
import flowopt.ui.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.gui.Point;
import org.pentaho.di.trans.TransHopMeta;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaInterface;

/**
 * Applies edits to an open transformation, as one action to undo. Whatever can fail is done first,
 * so a failure changes nothing. A step that stays keeps its object, since hops and steps point at
 * it.
 */
public final class LiveChange implements Edits.Target {
  private final TransMeta meta;
  private final Flow from;
  private final List<StepMeta> steps;
  private final List<StepMeta> added = new ArrayList<>();
  private final Map<StepMeta, StepMeta> replacements = new HashMap<>();

  /**
   * For the steps themselves. What the undo list holds is cloned, and some clones lose settings.
   */
  private final Map<StepMeta, StepMetaInterface> settings = new HashMap<>();

  private final Map<StepMeta, Point> places = new HashMap<>();
  private List<TransHopMeta> hops = new ArrayList<>();

  private LiveChange(TransMeta meta, Flow from) {
    this.from = from;
    this.meta = meta;
    steps = new ArrayList<>(meta.getSteps());
    IntStream.range(0, meta.nrTransHops()).mapToObj(meta::getTransHop).forEach(hops::add);
  }

  /** The transformation must be the first flow. */
  public static void apply(TransMeta meta, Flow from, Flow to) {
    boolean on = AcceleratorMark.isOn(to);
    boolean turns = on != AcceleratorMark.isOn(from);
    Flow turned = on ? AcceleratorMark.add(from) : AcceleratorMark.remove(from);
    Edits edits = Edits.between(turns ? turned : from, to);
    if (turns || !edits.isEmpty()) {
      LiveChange change = new LiveChange(meta, from);
      edits.applyTo(change);
      History history = change.commit();
      if (turns) {
        MarkSwitch.turn(meta, on, history);
      }
    }
  }

  @Override
  public void removeStep(String name) {
    steps.remove(live(name));
  }

  @Override
  public void addStep(Step step) {
    StepMeta loaded = load(step);
    steps.add(loaded);
    added.add(loaded);
  }

  @Override
  public void replaceStep(Step step) {
    StepMeta old = live(step.name());
    // The dialog pins these steps. This is for a plan that would change one all the same.
    Optional<String> obstacle = HeldSteps.obstacle(meta, from, from.step(step.name()));
    if (obstacle.isPresent()) {
      throw new BadInputException(Messages.get("spoon.unchangeable", step, obstacle.get()));
    }
    StepMeta loaded = load(step);
    StepMetaInterface own = load(step).getStepMetaInterface();
    loaded.getStepMetaInterface().searchInfoAndTargetSteps(steps);
    own.searchInfoAndTargetSteps(steps);
    settings.put(old, own);
    loaded.setStepErrorMeta(((StepMeta) old.clone()).getStepErrorMeta());
    replacements.put(old, loaded);
  }

  @Override
  public void moveStep(String name, int x, int y) {
    places.put(live(name), new Point(x, y));
  }

  @Override
  public void setMarks(String name, Map<String, String> attributes) {
    Map<String, Map<String, String>> groups = replacement(name).getAttributesMap();
    groups.compute(
        StoredMarks.GROUP, (group, old) -> attributes.isEmpty() ? null : new HashMap<>(attributes));
  }

  @Override
  public void setErrorTarget(String source, String target) {
    replacement(source).getStepErrorMeta().setTargetStep(live(target));
  }

  @Override
  public void setHops(List<Element> wanted) {
    List<TransHopMeta> existing = hops;
    hops = new ArrayList<>();
    for (Element xml : wanted) {
      TransHopMeta hop =
          new TransHopMeta(live(xml.text("from")), live(xml.text("to")), xml.flagOrOn("enabled"));
      hops.add(existing.stream().filter(old -> isSame(old, hop)).findFirst().orElse(hop));
    }
  }

  @Override
  public void changeOther(String tag) {
    throw new BadInputException(Messages.get("spoon.cannotUndo", tag));
  }

  private StepMeta live(String name) {
    return Objects.requireNonNull(StepMeta.findStep(steps, name), name);
  }

  private StepMeta replacement(String name) {
    return replacements.computeIfAbsent(live(name), old -> (StepMeta) old.clone());
  }

  private StepMeta load(Step step) {
    try {
      return HeldSteps.load(meta, step);
    } catch (KettleException e) {
      throw new IllegalStateException("Kettle cannot load " + Names.quote(step.name()), e);
    }
  }

  private History commit() {
    added.forEach(step -> step.getStepMetaInterface().searchInfoAndTargetSteps(steps));
    int[] leaving =
        IntStream.range(0, meta.nrSteps()).filter(i -> !steps.contains(meta.getStep(i))).toArray();
    int[] spareHops = spareHops(leaving.length > 0);

    History history = new History(meta);
    history.deleted(IntStream.of(spareHops).mapToObj(meta::getTransHop).toArray(), spareHops);
    for (int i = spareHops.length - 1; i >= 0; i--) {
      meta.removeTransHop(spareHops[i]);
    }
    history.deletedAfterHops(IntStream.of(leaving).mapToObj(meta::getStep).toArray(), leaving);
    for (int i = leaving.length - 1; i >= 0; i--) {
      meta.removeStep(leaving[i]);
    }
    history.added(added.toArray(), IntStream.range(meta.nrSteps(), steps.size()).toArray());
    added.forEach(meta::addStep);
    replaceSteps(history);
    moveSteps(history);
    rewire(history);
    meta.clearCaches();
    meta.setChanged();
    return history;
  }

  /**
   * The hops to delete so that the rest can be overwritten in place. Which ones does not matter,
   * but Undo brings a deleted hop back plain and enabled. Steps need one: see {@link History}.
   */
  private int[] spareHops(boolean deletesSteps) {
    int needed = Math.max(meta.nrTransHops() - hops.size(), deletesSteps ? 1 : 0);
    int[] spare =
        IntStream.range(0, meta.nrTransHops())
            .filter(i -> isPlain(meta.getTransHop(i)))
            .limit(needed)
            .toArray();
    if (spare.length < meta.nrTransHops() - hops.size()) {
      changeOther("disabled hops");
    }
    return spare;
  }

  private void replaceSteps(History history) {
    SortedMap<Integer, StepMeta> next = new TreeMap<>();
    replacements.forEach((old, replacement) -> next.put(meta.indexOfStep(old), replacement));
    int[] positions = next.keySet().stream().mapToInt(Integer::intValue).toArray();
    Object[] before = IntStream.of(positions).mapToObj(i -> meta.getStep(i).clone()).toArray();
    history.changed(before, next.values().toArray(), positions);
    next.forEach(
        (position, replacement) -> {
          StepMeta step = meta.getStep(position);
          StepMetaInterface own = settings.getOrDefault(step, step.getStepMetaInterface());
          replacement.setObjectId(step.getObjectId());
          step.replaceMeta(replacement);
          step.setStepMetaInterface(own);
        });
  }

  private void moveSteps(History history) {
    List<StepMeta> moved = new ArrayList<>(places.keySet());
    history.moved(
        moved.toArray(),
        moved.stream().mapToInt(meta::indexOfStep).toArray(),
        moved.stream().map(step -> copy(step.getLocation())).toArray(Point[]::new),
        moved.stream().map(places::get).map(LiveChange::copy).toArray(Point[]::new));
    places.forEach(StepMeta::setLocation);
  }

  private void rewire(History history) {
    int kept = meta.nrTransHops();
    int[] differing =
        IntStream.range(0, kept).filter(i -> !isSame(meta.getTransHop(i), hops.get(i))).toArray();
    history.changed(
        IntStream.of(differing).mapToObj(i -> meta.getTransHop(i).clone()).toArray(),
        IntStream.of(differing).mapToObj(i -> hops.get(i).clone()).toArray(),
        differing);
    for (int i : differing) {
      meta.removeTransHop(i);
      meta.addTransHop(i, hops.get(i));
    }
    List<TransHopMeta> more = hops.subList(kept, hops.size());
    history.added(more.toArray(), IntStream.range(kept, hops.size()).toArray());
    more.forEach(meta::addTransHop);
  }

  private static Point copy(Point point) {
    return new Point(point.x, point.y);
  }

  private static boolean isPlain(TransHopMeta hop) {
    return hop.isEnabled()
        && hop.getFromStep() != null
        && hop.getToStep() != null
        && !hop.getFromStep().isSendingErrorRowsToStep(hop.getToStep());
  }

  private static boolean isSame(TransHopMeta a, TransHopMeta b) {
    return Objects.equals(a.getFromStep(), b.getFromStep())
        && Objects.equals(a.getToStep(), b.getToStep())
        && a.isEnabled() == b.isEnabled();
  }
}
