package flowopt.differential.campaign;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.analysis.Assertion;
import flowopt.analysis.KeptSteps;
import flowopt.analysis.Marks;
import flowopt.analysis.StoredMarks;
import flowopt.differential.Dice;
import flowopt.differential.draft.Draft;
import flowopt.differential.recipes.RandomFlows;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.plugin.spoon.LiveChange;
import flowopt.plugin.spoon.OpenFlow;
import flowopt.plugin.steps.LocalKettle;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.tune.Tuning;
import flowopt.rewrite.tune.Tunings;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.plugins.PluginRegistry;
import org.pentaho.di.core.plugins.StepPluginType;
import org.pentaho.di.core.undo.TransAction;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;

/** On random flows, editing Kettle's objects must give what loading the rewritten file gives. */
class LiveChangeTest {
  private static final int FLOWS = Integer.getInteger("flows", 20);

  private final List<String> faults = new ArrayList<>();

  @BeforeAll
  static void startKettle() {
    LocalKettle.start();
  }

  /** Kettle takes seconds to load a step whose plugin it lacks, and here it has only its own. */
  private static int[] seeds() {
    PluginRegistry registry = PluginRegistry.getInstance();
    return IntStream.iterate(0, seed -> seed + 1)
        .filter(
            seed ->
                RandomFlows.generate(seed).nodes.stream()
                    .allMatch(
                        node -> registry.findPluginWithId(StepPluginType.class, node.type) != null))
        .limit(FLOWS)
        .toArray();
  }

  private static TransMeta load(byte[] xml) throws KettleException {
    return new TransMeta(new ByteArrayInputStream(xml), null, false, null, null);
  }

  @Test
  void plansAndTuningsArriveWhole() throws KettleException {
    int changed = 0;
    for (int seed : seeds()) {
      Draft draft = RandomFlows.generate(seed);
      // Saved once, since no plan may change a step that saving would change.
      TransMeta live = load(OpenFlow.of(load(draft.xml().getBytes(UTF_8))).toBytes());
      Flow flow = OpenFlow.of(live);
      Plan plan = tuned(RandomPlans.of(draft, flow, Map.of(), new Dice(seed)));
      changed += plan.moves().isEmpty() ? 0 : 1;
      change(seed, live, flow, plan.flow());
    }
    assertThat(faults).isEmpty();
    assertThat(changed).isGreaterThan(FLOWS / 3);
  }

  @Test
  void markingChangesNothingElseInAnyStep() throws KettleException {
    for (int seed : seeds()) {
      TransMeta live = load(RandomFlows.generate(seed).xml().getBytes(UTF_8));
      Flow flow = OpenFlow.of(live);
      Marks marks = StoredMarks.read(flow);
      for (Step step : flow.steps()) {
        marks = marks.pin(step.name());
      }
      change(seed, live, flow, StoredMarks.write(flow, marks));
    }
    assertThat(faults).isEmpty();
  }

  @Test
  void noPlanChangesAStepThatSpoonMustKeep() {
    for (int seed = 0; seed < 3 * FLOWS; seed++) {
      Draft draft = RandomFlows.generate(seed);
      Flow flow = Flow.parse("seed " + seed, draft.xml().getBytes(UTF_8));
      Step kept =
          new Dice(seed).pick(flow.steps().stream().filter(step -> !step.is("Dummy")).toList());
      Analysis analysis = Analysis.of(flow);
      Marks marks = new KeptSteps(analysis, Map.of(kept, "")).pin(Marks.NONE);
      for (Assertion fact : draft.facts) {
        marks = marks.assume(fact);
      }
      Plan plan = tuned(Optimization.of(analysis).withMarks(marks).plan().best());
      if (!plan.flow()
          .find(kept.name())
          .map(LiveChangeTest::bare)
          .equals(Optional.of(bare(kept)))) {
        faults.add(
            "seed " + seed + ": " + kept + " " + plan.moves().stream().map(Move::rule).toList());
      }
    }
    assertThat(faults).isEmpty();
  }

  private static String bare(Step step) {
    return step.at(0, 0).xml().copy().toString();
  }

  private static Plan tuned(Plan start) {
    Plan plan = start;
    for (Tuning tuning : Tunings.all(2)) {
      plan = tuning.everywhere(plan, step -> true).orElse(plan);
    }
    return plan;
  }

  private void change(int seed, TransMeta live, Flow from, Flow to) throws KettleException {
    TransMeta before = load(from.toBytes());
    TransMeta wanted = load(to.toBytes());
    LiveChange.apply(live, from, to);
    for (StepMeta step : wanted.getSteps()) {
      compare("seed " + seed + " applied", live.findStep(step.getName()), step);
    }
    Flow got = OpenFlow.of(live);
    Flow loaded = OpenFlow.of(wanted);
    assertThat(got.steps()).hasSameSizeAs(loaded.steps());
    for (String part : List.of("order", "step_error_handling")) {
      assertThat(got.xml().find(part).toString()).isEqualTo(loaded.xml().find(part).toString());
    }
    for (TransAction action = live.previousUndo(); action != null; action = live.previousUndo()) {
      if (action.getType() == TransAction.TYPE_ACTION_CHANGE_STEP) {
        compareStored("seed " + seed + " undone", action.getPrevious(), before);
        compareStored("seed " + seed + " redone", action.getCurrent(), wanted);
      }
    }
  }

  /** Undo and Redo put a clone of the stored step in place. */
  private void compareStored(String what, Object[] stored, TransMeta wanted)
      throws KettleException {
    for (Object step : stored) {
      StepMeta restored = new StepMeta();
      restored.setParentTransMeta(wanted);
      restored.replaceMeta((StepMeta) ((StepMeta) step).clone());
      compare(what, restored, wanted.findStep(restored.getName()));
    }
  }

  private void compare(String what, StepMeta got, StepMeta wanted) throws KettleException {
    List<String> lines = settings(got);
    List<String> expected = settings(wanted);
    if (!lines.equals(expected)) {
      lines.removeAll(settings(wanted));
      expected.removeAll(settings(got));
      faults.add(what + ": " + wanted.getStepID() + " has " + lines + " for " + expected);
    }
  }

  /** Without its place, which is an action of its own, and its attributes, whose order varies. */
  private static List<String> settings(StepMeta step) throws KettleException {
    String xml = step.getXML().replaceAll("(?s)<(GUI|attributes)>.*?</\\1>", "");
    List<String> lines = new ArrayList<>(xml.lines().map(String::strip).toList());
    lines.add(
        String.valueOf(
            new TreeMap<>(step.getAttributesMap().getOrDefault(StoredMarks.GROUP, Map.of()))));
    return lines;
  }
}
