package flowopt.plugin.kitchen;

import static flowopt.plugin.kitchen.Orders.KEPT;
import static flowopt.plugin.kitchen.Orders.ROWS;
import static flowopt.testing.Steps.dummy;
import static flowopt.testing.Steps.filter;
import static flowopt.testing.Steps.script;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import flowopt.ktr.Flow;
import flowopt.plugin.steps.LocalKettle;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;

class RecorderTest {
  @TempDir Path folder;

  private static Optional<Profile> record(Path ktr) throws Exception {
    LocalKettle.start();
    Trans trans = new Trans(new TransMeta(ktr.toString()));
    trans.prepareExecution(null);
    Recorder recorder = Recorder.watch(trans);
    assertThat(recorder.profile(Flow.read(ktr))).isEmpty();
    trans.startThreads();
    trans.waitUntilFinished();
    return recorder.profile(Flow.read(ktr));
  }

  @Test
  void eachHopGetsItsRowsSummedOverCopies() throws Exception {
    Path ktr =
        new Orders(folder)
            .save(
                "in > two > keep > out; keep > rest",
                with(dummy("two"), "copies=2"),
                filter("keep", "digit = 3", "out", "rest"),
                dummy("rest"));
    StepProfile keep = record(ktr).orElseThrow().of(Flow.read(ktr).step("keep")).orElseThrow();
    assertThat(keep.rows().in()).isEqualTo(ROWS);
    assertThat(keep.rows().out())
        .containsExactly(entry("out", 1.0 * KEPT), entry("rest", 1.0 * ROWS - KEPT));
    assertThat(keep.columns()).hasToString("[id:Integer, digit:Integer]");
  }

  /** A sleep lasts at least as long as it is asked to, however busy the machine is. */
  @Test
  void aStepsOwnWaitingCountsButNotThatForOtherSteps() throws Exception {
    Path ktr =
        new Orders(folder)
            .save(
                "in > keep > nap > after > out",
                script("nap", "java.lang.Thread.sleep(2); var slept = 1;", "slept"),
                dummy("after"));
    Profile profile = record(ktr).orElseThrow();
    Flow flow = Flow.read(ktr);
    double nap = profile.of(flow.step("nap")).orElseThrow().times().wallNanosPerRow();
    assertThat(nap).isGreaterThan(1_500_000);
    assertThat(profile.of(flow.step("after")).orElseThrow().times().wallNanosPerRow())
        .isLessThan(nap / 2);
  }

  @Test
  void aFailedRunHasNoProfile() throws Exception {
    assertThat(record(new Orders(folder).save("in > keep > out", filter("keep", "missing = 3"))))
        .isEmpty();
  }
}
