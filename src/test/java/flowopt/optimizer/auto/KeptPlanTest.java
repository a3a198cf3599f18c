package flowopt.optimizer.auto;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.profile.Basis;
import flowopt.profile.Profile;
import flowopt.profile.RunnableFlow;
import flowopt.profile.StepProfile;
import flowopt.profile.StepRows;
import flowopt.profile.StepTimes;
import flowopt.profile.run.SeenColumn;
import flowopt.testing.Steps;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class KeptPlanTest {
  private static final LocalDate MADE = LocalDate.of(2024, 1, 1);

  private final Analysis flow =
      new RunnableFlow()
          .h2("db", "jdbc:h2:mem:shop")
          .add(Steps.query("read"))
          .add(Steps.dbLookup("find", "customers", "id", "city"))
          .filter("keep", "id > 5")
          .add(Steps.file("write", "id city"))
          .hops("read > find > keep > write")
          .analysis();

  private Profile source(long rows, String idType) {
    SeenColumn id = new SeenColumn("id", idType, EnumSet.noneOf(SeenColumn.Flag.class));
    Profile profile = Profile.EMPTY;
    for (Step step : flow.steps()) {
      profile = profile.with(new Profile.Entry(step, null, null));
    }
    return profile.with(
        flow.flow().step("read"),
        new StepProfile(
            new StepRows(0, rows, Map.of("find", (double) rows), List.of(), Basis.ESTIMATED),
            new StepTimes(100, 500, 500, 0, 0),
            List.of(id)));
  }

  private Optional<String> change(int days, Map<String, String> variables, Profile tonight) {
    Profile then = source(100_000, "Integer");
    Outcome outcome = Optimization.of(flow).withProfile(then, CostSource.MEASURED).plan();
    assertThat(outcome.changesFlow()).isTrue();
    byte[] stored =
        new KeptPlan(new KeptPlan.Night(flow, Map.of(), "", MADE), outcome, then, "result")
            .toBytes();
    return KeptPlan.parse(stored)
        .orElseThrow()
        .change(
            new KeptPlan.Night(flow, variables, "", MADE.plusDays(days)), "result", () -> tonight);
  }

  @Test
  void holdsWhileAWatermarkMovesAndTheRowsGrowALittle() {
    assertThat(change(20, Map.of("SINCE", "2024-01-21"), source(110_000, "Integer"))).isEmpty();
  }

  @Test
  void endsWhenWhatItRestsOnChanges() {
    assertThat(change(1, Map.of(), source(100_000, "String")))
        .contains("'read' no longer shows the same columns");
    assertThat(change(1, Map.of(), source(200_000, "Integer")))
        .contains("the rows of 'read' have gone from 100,000 to 200,000");
    assertThat(change(31, Map.of(), source(100_000, "Integer")))
        .contains("the plan is over 30 days old");
    assertThat(
            change(
                1,
                Map.of("KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO", "Y"),
                source(100_000, "Integer")))
        .contains("a variable that the plan relies on has another value");
  }

  @Test
  void aDamagedMemoIsNone() {
    assertThat(KeptPlan.parse("{\"rows\": [".getBytes(StandardCharsets.UTF_8))).isEmpty();
    assertThat(KeptPlan.parse(new byte[0])).isEmpty();
  }
}
