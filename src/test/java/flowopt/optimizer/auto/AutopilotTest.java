package flowopt.optimizer.auto;

import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.sort;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.testing.Sketch;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AutopilotTest {
  private static final String ORIGINAL = "in > slow > a > b > out";
  private static final String A_FIRST = "in > a > b > slow > out";
  private static final String B_FIRST = "in > b > a > slow > out";
  private static final Step SLOW = script("slow", "var twice = id * 2;", "twice");

  private Nights nights;

  private static Flow flow(String order, Step sort) {
    return Sketch.flow(order, SLOW, filter("a", "amount > 5"), filter("b", "region = north"), sort);
  }

  @BeforeEach
  void prepare(@TempDir Path folder) {
    nights = new Nights(folder, flow(ORIGINAL, sort("sort", "id")));
    nights.micros.putAll(Map.of("slow", 5.0, "a", 2.0, "b", 2.0, "sort", 5.0));
    shares(0.1, 0.9);
  }

  private void shares(double a, double b) {
    nights.shares.putAll(Map.of("amount", a, "region", b));
  }

  @Test
  void theSecondRunHasThePlanAndSaysWhatMoved() throws Exception {
    assertThat(nights.auto(3)).containsExactly(ORIGINAL, A_FIRST, A_FIRST);
    assertThat(nights.logged())
        .contains("'slow' now runs after 'a', 'b': no step that now precedes it uses 'twice'")
        .doesNotContain("Planning again");
  }

  @Test
  void thePlanFollowsTheDataAfterOneRun() throws Exception {
    nights.auto(2);
    shares(0.9, 0.1);
    assertThat(nights.auto()).isEqualTo(A_FIRST);
    assertThat(nights.logged()).contains("'a' wrote 900,000 rows where 100,000 were expected");
    assertThat(nights.auto(3)).containsOnly(B_FIRST);
  }

  @Test
  void aStepThatTurnsSlowIsMovedBack() throws Exception {
    shares(0.4, 0.5);
    nights.auto(2);
    nights.micros.put("a", 50.0);
    nights.auto();
    assertThat(nights.logged()).contains("'a' has become much slower");
    assertThat(nights.auto()).isEqualTo(B_FIRST);
  }

  @Test
  void nearEqualPlansDoNotTakeTurns() throws Exception {
    shares(0.30, 0.40);
    nights.auto(2);
    for (int night = 0; night < 6; night++) {
      shares(night % 2 == 0 ? 0.40 : 0.30, night % 2 == 0 ? 0.30 : 0.40);
      assertThat(nights.auto()).isEqualTo(A_FIRST);
      assertThat(nights.logged()).contains("Keeping the plan");
    }
  }

  /** Whichever filter comes second looks like the selective one. */
  @Test
  void conditionalSharesDoNotMakeOrdersTakeTurns() throws Exception {
    shares(0.8, 0.8);
    nights.shares.putAll(Map.of("amount after region", 0.1, "region after amount", 0.1));
    nights.auto(3);
    String settled = nights.auto();
    assertThat(nights.auto(5)).containsOnly(settled).doesNotContain(ORIGINAL);
  }

  @Test
  void theOriginalStaysUntilThereIsSomethingToGain() throws Exception {
    shares(0.99, 0.99);
    assertThat(nights.auto(3)).containsOnly(ORIGINAL);
    shares(0.1, 0.9);
    assertThat(nights.auto(2)).containsExactly(ORIGINAL, A_FIRST);
  }

  @Test
  void aSlowerPlanIsSetAsideForAWhile() throws Exception {
    nights.planSlowdown = 3.5;
    assertThat(nights.auto(5)).containsExactly(ORIGINAL, A_FIRST, A_FIRST, A_FIRST, ORIGINAL);
    assertThat(nights.logged()).contains("is set aside");
    assertThat(nights.auto(Autopilot.BANNED_RUNS)).containsOnly(ORIGINAL);
    assertThat(nights.auto()).isEqualTo(A_FIRST);
  }

  @Test
  void aBusyMachineCostsOneRunOfTheOriginalAndNotThePlan() throws Exception {
    nights.auto(2);
    nights.planSlowdown = 10;
    nights.originalSlowdown = 10;
    assertThat(nights.auto(4)).containsExactly(A_FIRST, A_FIRST, ORIGINAL, A_FIRST);
  }

  @Test
  void oneSlowNightIsNoise() throws Exception {
    nights.auto(2);
    nights.planSlowdown = 10;
    nights.auto();
    nights.planSlowdown = 1;
    assertThat(nights.auto(3)).containsOnly(A_FIRST);
  }

  @Test
  void moreInputIsNotASlowerPlan() throws Exception {
    nights.auto(2);
    nights.rows *= 10;
    assertThat(nights.auto(4)).containsOnly(A_FIRST);
  }

  @Test
  void aPlanThatFailsTwiceIsSetAside() throws Exception {
    nights.auto();
    nights.start().fail();
    assertThat(nights.auto()).isEqualTo(ORIGINAL);
    nights.start().fail();
    assertThat(nights.order()).isEqualTo(A_FIRST);
    assertThat(nights.auto(3)).containsOnly(ORIGINAL);
  }

  @Test
  void anEditStartsAfresh() throws Exception {
    nights.auto(2);
    nights.flow = nights.flow.edit().put(filter("a", "amount > 6")).build();
    assertThat(nights.auto()).isEqualTo(ORIGINAL);
    assertThat(nights.logged()).containsOnlyOnce("has been edited");
    assertThat(nights.auto()).isEqualTo(A_FIRST);
  }

  @Test
  void littleWorkIsNotPlanned() throws Exception {
    nights.rows = 1_000;
    assertThat(nights.auto(3)).containsOnly(ORIGINAL);
  }

  /** The rewritten sort gets a tenth of the rows, and would never come near its buffer. */
  @Test
  void aSortIsJudgedByWhatTheOriginalWouldBringIt() throws Exception {
    nights.flow = flow("in > sort > a > out", sort("sort", "id"));
    nights.rows = 700_000;
    assertThat(nights.auto(2)).endsWith("in > a > sort > out");
    assertThat(nights.logged()).contains("would sort at most 1,000,000 rows");
    nights.rows = 810_000;
    nights.auto();
    assertThat(nights.logged()).contains("near the bound");
    assertThat(nights.auto(2)).containsOnly("in > sort > a > out");
  }

  /** Behind 'a', the filter 'b' passes a tenth; in the original it passed half of all rows. */
  @Test
  void aShareSeenBehindAnotherFilterDoesNotHideASortsGrowth() throws Exception {
    nights.flow = flow("in > b > sort > a > out", sort("sort", "id"));
    shares(0.1, 0.5);
    nights.shares.put("region after amount", 0.1);
    assertThat(nights.auto(2)).endsWith("in > a > b > sort > out");
    nights.rows = 1_700_000;
    assertThat(nights.auto(2)).endsWith("in > b > sort > a > out");
  }

  @Test
  void aVariableThatAMoveReliesOnIsPartOfThePlansKey() throws Exception {
    nights.flow = flow("in > sort > a > out", with(sort("sort", "id"), "sort_size=${SIZE}"));
    nights.variables.put("SIZE", "5000000");
    assertThat(nights.auto(2)).endsWith("in > a > sort > out");
    nights.variables.put("SIZE", "4000000");
    assertThat(nights.auto()).isEqualTo("in > a > sort > out");
    assertThat(nights.logged()).contains("at most 4,000,000 rows");
    nights.variables.put("SIZE", "1000");
    assertThat(nights.auto()).isEqualTo("in > sort > a > out");
    nights.variables.put("SIZE", "5000000");
    assertThat(nights.auto()).isEqualTo("in > a > sort > out");
  }

  @Test
  void aNewKettlePropertyIsPlannedForBeforeTheRun() throws Exception {
    assertThat(nights.auto(2)).endsWith(A_FIRST);
    nights.variables.put("KETTLE_XML_EMPTY_TAG_YIELDS_EMPTY_VALUE", "Y");
    assertThat(nights.auto()).isEqualTo(ORIGINAL);
  }

  @Test
  void copiesThatAParameterSetsKeepAStepInPlace() throws Exception {
    nights.flow = nights.flow.edit().put(with(SLOW, "copies=${N}")).build();
    nights.variables.put("N", "1");
    assertThat(nights.auto(2)).endsWith(A_FIRST);
    nights.variables.put("N", "4");
    assertThat(nights.auto()).startsWith("in > slow");
  }

  @Test
  void theTermsOfASplitFilterAreMappedBack() throws Exception {
    nights.flow =
        Sketch.flow("in > slow > both > out", SLOW, filter("both", "amount > 5 AND twice > 9"));
    nights.shares.put("twice", 0.5);
    assertThat(nights.auto(2)).endsWith("in > Filter amount > slow > both > out");
    nights.rows = 2_000_000;
    nights.auto();
    History history =
        History.parse("", nights.store.read(nights.entry).orElseThrow()).orElseThrow();
    assertThat(history.decision.basis.steps).containsOnlyKeys("in", "slow", "both", "out");
    assertThat(history.decision.basis.steps.get("slow").written).isEqualTo(2_000_000);
    assertThat(history.decision.basis.steps.get("both").written).isEqualTo(100_000);
  }

  @Test
  void noStepIsAddedWhereALogTableListsSteps() throws Exception {
    nights.flow =
        Sketch.flow("in > slow > both > out", SLOW, filter("both", "amount > 5 AND twice > 9"));
    nights.shares.put("twice", 0.5);
    nights.logsEachStep = true;
    nights.auto();
    assertThat(nights.logged()).contains("adds a step");
    assertThat(nights.auto()).isEqualTo("in > slow > both > out");
  }
}
