package flowopt.optimizer;

import static flowopt.testing.Sketch.flow;
import static flowopt.testing.Sketch.hops;
import static flowopt.testing.Steps.filter;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.analysis.StoredMarks;
import flowopt.analysis.Veto;
import flowopt.ktr.Flow;
import flowopt.rewrite.Move;
import flowopt.testing.Case;
import flowopt.testing.Showcase;
import flowopt.testing.Steps;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class VetoTest {
  private static List<Move.Change> changes(Optimization optimization) {
    return optimization.plan().moves().stream().flatMap(move -> move.changes().stream()).toList();
  }

  private static Optimization veto(Optimization optimization, Veto veto, boolean holds) {
    return optimization.withMarks(optimization.analysis().marks().veto(veto, holds));
  }

  @Test
  void oneChangeGoesAndTheOtherStaysAndNothingIsStored() {
    Flow flow =
        flow(
            "in > look > keep > out; names > look; in2 > look2 > keep2 > out2; names2 > look2",
            filter("keep", "region = north"),
            Steps.csv("in2", Steps.ORDERS),
            Showcase.small().step("names").copyNamed("names2"),
            Steps.with(Showcase.small().step("look").copyNamed("look2"), "from=names2"),
            filter("keep2", "name = Ada AND region = north"),
            Showcase.small().step("out").copyNamed("out2"));
    Optimization all = Optimization.of(Analysis.of(flow));
    Veto split =
        changes(all).stream()
            .filter(change -> change.step().equals("Filter region"))
            .findFirst()
            .orElseThrow()
            .veto();

    Optimization fewer = veto(all, split, true);
    Response response = Pipeline.withoutRuns(fewer);

    assertThat(hops(response.flow())).contains("keep > look", "in2 > look2", "look2 > keep2");
    assertThat(StoredMarks.write(flow, response.marks()).toBytes()).isEqualTo(flow.toBytes());
    assertThat(hops(Pipeline.withoutRuns(veto(fewer, split, false)).flow()))
        .isEqualTo(hops(Pipeline.withoutRuns(all).flow()));
  }

  @Test
  void everyChangeOfTheSamplesCanBeSwitchedOffUntilTheOriginalIsLeft() throws Exception {
    List<Flow> flows = new ArrayList<>(List.of(Showcase.sample()));
    Case.gains().forEach(gain -> flows.add(Flow.read(gain.file())));
    for (Flow flow : flows) {
      Optimization optimization = Optimization.of(Analysis.of(flow));
      for (Move.Change change : changes(optimization)) {
        assertThat(changes(veto(optimization, change.veto(), true)))
            .as(flow.source())
            .extracting(Move.Change::what)
            .doesNotContain(change.what());
      }
      for (int round = 0; !changes(optimization).isEmpty(); round++) {
        assertThat(round).as(flow.source()).isLessThan(40);
        optimization = veto(optimization, changes(optimization).get(0).veto(), true);
      }
      assertThat(Pipeline.withoutRuns(optimization).flow().toBytes()).isEqualTo(flow.toBytes());
    }
  }
}
