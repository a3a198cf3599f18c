package flowopt.differential.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.differential.Dice;
import flowopt.differential.draft.Draft;
import flowopt.differential.kettle.Kettle;
import flowopt.differential.recipes.RandomFlows;
import flowopt.ktr.Flow;
import flowopt.steps.aggregate.AggregateSteps;
import flowopt.steps.combine.CombineSteps;
import flowopt.steps.compute.ComputeSteps;
import flowopt.steps.reshape.ReshapeSteps;
import flowopt.steps.route.RouteSteps;
import flowopt.testing.Sketch;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What can be checked on random flows without running them. */
class DraftTest {
  private static final int FLOWS = Integer.getInteger("flows", 200);

  /** Known types that no step ever passes, and that need a schema or a clock of their own. */
  private static final Set<String> BARRIERS =
      Set.of(
          "DimensionLookup", "CombinationLookup", "StepsMetrics", "MergeRows", "MultiwayMergeJoin");

  @Test
  void everyTypeThatCanMoveIsGenerated() {
    Set<String> missing = new TreeSet<>(Kettle.shared().stepTypes());
    missing.removeIf(type -> !standsBetweenSourceAndTarget(type.toLowerCase(Locale.ROOT)));
    assertThat(missing).contains("FilterRows", "Sequence");

    for (int seed = 0; seed < 3_000; seed++) {
      RandomFlows.generate(seed).nodes.forEach(node -> missing.remove(node.type));
    }
    assertThat(missing).isSubsetOf(BARRIERS);
  }

  @Test
  void aSeedAlwaysGivesTheSameFlow() {
    assertThat(RandomFlows.generate(7).xml()).isEqualTo(RandomFlows.generate(7).xml());
  }

  @Test
  void planningNeverThrowsAndLeavesAResultAlone() {
    List<String> faults = new ArrayList<>();
    for (int seed = 0; seed < FLOWS; seed++) {
      Draft draft = RandomFlows.generate(seed);
      Flow flow = Flow.parse("seed " + seed, draft.xml().getBytes(StandardCharsets.UTF_8));
      try {
        Sketch.reread(RandomPlans.of(draft, flow, Map.of(), new Dice(seed)).flow());
        Sketch.reasons(flow);
        if (Sketch.plan(Sketch.optimized(flow)).changesFlow()) {
          faults.add("seed " + seed + " changes again");
        }
      } catch (RuntimeException e) {
        faults.add("seed " + seed + " throws " + e);
      }
    }
    assertThat(faults).isEmpty();
  }

  private static boolean standsBetweenSourceAndTarget(String id) {
    return Stream.of(
            RouteSteps.find(id),
            ComputeSteps.find(id),
            ReshapeSteps.find(id),
            AggregateSteps.find(id),
            CombineSteps.find(id))
        .anyMatch(Objects::nonNull);
  }
}
