package flowopt.plugin.spoon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.analysis.KeptSteps;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.plugin.steps.LocalKettle;
import flowopt.testing.Showcase;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepErrorMeta;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.steps.filterrows.FilterRowsMeta;

class HeldStepsTest {
  private static final String NO_XML = "a\u0001b";

  @BeforeAll
  static void startKettle() {
    LocalKettle.start();
  }

  /** The filter should pass the lookup. It names its target, so that changes its settings. */
  private static TransMeta filteringOn(Object constant) throws KettleException {
    Flow flow =
        Sketch.flow(
            "in > look > keep > out; names > look",
            Steps.filter("keep", "region = north", "out", ""));
    TransMeta meta =
        new TransMeta(new ByteArrayInputStream(flow.toBytes()), null, false, null, null);
    filter(meta).setCondition(LocalKettle.test("region", "=", constant));
    return meta;
  }

  private static FilterRowsMeta filter(TransMeta meta) {
    return (FilterRowsMeta) meta.findStep("keep").getStepMetaInterface();
  }

  private static Object constant(TransMeta meta) {
    Condition condition = filter(meta).getCondition();
    return condition.getRightExact().getValueData();
  }

  private static Map<Step, String> unchangeable(TransMeta meta) {
    return HeldSteps.unchangeable(meta, OpenFlow.of(meta));
  }

  /** As the dialog plans. */
  private static Flow plan(TransMeta meta) {
    Analysis analysis = Analysis.of(OpenFlow.of(meta));
    KeptSteps kept = new KeptSteps(analysis, unchangeable(meta));
    return Optimization.of(analysis).withMarks(kept.pin(analysis.marks())).plan().best().flow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"north", " a\r\nb ", "\r", "<é😀>&#13;\t"})
  void aStepThatChangesKeepsItsTextInPlaceAndInACopy(String text) throws KettleException {
    TransMeta meta = filteringOn(text);
    Flow open = OpenFlow.of(meta);
    Flow plan = plan(meta);

    TransMeta copy = OpenFlow.copy(meta, open, plan, other -> false);
    LiveChange.apply(meta, open, plan);

    assertThat(filter(meta).getTrueStepname()).isEqualTo("look");
    assertThat(constant(meta)).isEqualTo(text);
    assertThat(constant(copy)).isEqualTo(text);
  }

  @Test
  void aStepThatWouldLoadBackAsAnotherStaysAsSpoonHoldsIt() throws KettleException {
    TransMeta meta = filteringOn(NO_XML);
    FilterRowsMeta held = filter(meta);
    assertThat(unchangeable(meta).toString())
        .contains("'keep'=Kettle does not save it as it is now (condition")
        .doesNotContain(NO_XML);

    LiveChange.apply(meta, OpenFlow.of(meta), plan(meta));

    assertThat(filter(meta)).isSameAs(held);
    assertThat(constant(meta)).isEqualTo(NO_XML);
  }

  @Test
  void aPlanThatIgnoresThePinChangesNothing() throws KettleException {
    TransMeta meta = filteringOn(NO_XML);
    Flow open = OpenFlow.of(meta);
    String before = meta.getXML();

    assertThatThrownBy(() -> LiveChange.apply(meta, open, Sketch.optimized(open)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("'keep'");
    assertThat(meta.getXML()).isEqualTo(before);
  }

  @Test
  void aCopyThatWouldLoseAValueIsRefused() throws KettleException {
    TransMeta meta = filteringOn(NO_XML);
    assertThatThrownBy(() -> OpenFlow.copy(meta, OpenFlow.of(meta), plan(meta), other -> false))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("'keep'", "in place");
  }

  @Test
  void aCopyHasTheParametersAsTheyAreHeld() throws KettleException {
    TransMeta meta = filteringOn("north");
    meta.addParameterDefinition("SEPARATOR", NO_XML, "");
    TransMeta copy = OpenFlow.copy(meta, OpenFlow.of(meta), plan(meta), other -> false);
    assertThat(copy.getParameterDefault("SEPARATOR")).isEqualTo(NO_XML);
  }

  @Test
  void aStepIsNotPinnedForHandlingErrors() throws KettleException {
    TransMeta meta = filteringOn("north");
    StepMeta step = meta.findStep("in");
    step.setStepErrorMeta(new StepErrorMeta(meta, step, meta.findStep("out")));
    step.getStepErrorMeta().setEnabled(true);
    assertThat(unchangeable(meta)).isEmpty();
  }

  @Test
  void aSharedStepStaysAsItIs() throws KettleException {
    TransMeta meta = filteringOn("north");
    meta.findStep("keep").setShared(true);
    assertThat(unchangeable(meta).toString()).contains("'keep'=it is shared");
    assertThat(plan(meta).step("keep").xml().text("send_true_to")).isEqualTo("out");
  }

  @Test
  void whatARunLeavesInTheStepsPinsNothing(@TempDir Path folder) throws KettleException {
    TransMeta meta = new TransMeta(Showcase.SAMPLE.toString());
    meta.setParameterValue("OUTPUT_DIR", folder.toString());
    Trans trans = new Trans(meta);
    trans.execute(null);
    trans.waitUntilFinished();

    assertThat(trans.getErrors()).isZero();
    assertThat(unchangeable(meta)).isEmpty();
  }
}
