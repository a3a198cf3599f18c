package flowopt.plugin.runtime.rows;

import static flowopt.plugin.runtime.rows.Ktr.term;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.step.RowAdapter;
import org.pentaho.di.trans.step.StepInterface;

/** What Spoon and Carte do to a running flow. Its last step holds it back until it is let go. */
@Timeout(60)
class ControlTest {
  private static final int ROWS = 20_000;

  @TempDir Path folder;
  private final CountDownLatch reached = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);
  private Flows flows;
  private Trans trans;

  @BeforeEach
  void start() throws Exception {
    flows = OperatorsTest.withTable(folder, ROWS);
    Ktr ktr =
        new Ktr()
            .rowSets(500)
            .csv("in", "in.csv", OperatorsTest.FIELDS)
            .filter("filter", term("-", "id", ">=", "Integer", 0))
            .write("out", "")
            .step("end", "Dummy", "");
    trans = flows.prepare(ktr, Flows.Mode.ON);
    step("end")
        .addRowListener(
            new RowAdapter() {
              @Override
              public void rowReadEvent(RowMetaInterface layout, Object[] row)
                  throws KettleStepException {
                try {
                  if (row[0].equals(2000L)) {
                    reached.countDown();
                    released.await();
                  }
                } catch (InterruptedException e) {
                  throw new KettleStepException(e);
                }
              }
            });
    trans.startThreads();
    reached.await();
  }

  private StepInterface step(String name) {
    return trans.getStepInterface(name, 0);
  }

  private Flows.Run finish() throws Exception {
    released.countDown();
    return flows.finish(trans);
  }

  @Test
  void aListenerThatComesLateHearsEachRowFromThenOn() throws Exception {
    List<Object> heard = new ArrayList<>();
    step("filter")
        .addRowListener(
            new RowAdapter() {
              @Override
              public void rowWrittenEvent(RowMetaInterface layout, Object[] row) {
                heard.add(row[0]);
              }
            });
    Flows.accelerated(finish().log(), "filter");
    assertThat(heard).hasSizeGreaterThan(ROWS / 2);
    assertThat(heard).isEqualTo(LongStream.range(ROWS - heard.size(), ROWS).boxed().toList());
  }

  @Test
  void theMetricsShowTheRowsThatWait() throws Exception {
    while (step("filter").rowsetInputSize() < 250) {
      Thread.onSpinWait();
    }
    assertThat(step("filter").rowsetInputSize()).isLessThanOrEqualTo(500);
    assertThat(finish().log()).contains("end.0 - flowopt: Ran as stock, since something listens");
  }

  @Test
  void aPausedSourceReadsNoMore() throws Exception {
    step("in").pauseRunning();
    released.countDown();
    Thread.sleep(300);
    assertThat(step("in").getLinesInput()).isLessThan(ROWS / 2);
    step("in").resumeRunning();
    finish();
    assertThat(step("end").getLinesRead()).isEqualTo(ROWS);
  }

  @Test
  void stopEndsEveryStep() throws Exception {
    trans.stopAll();
    assertThat(finish().errors()).isZero();
    assertThat(step("in").getLinesInput()).isLessThan(ROWS / 2);
  }

  @Test
  void safeStopDeliversWhatTheSourceHasWritten() throws Exception {
    // Kettle itself may lose the row that is on its way, so the source must be at rest.
    for (long seen = -1; seen != step("in").getLinesWritten(); Thread.sleep(200)) {
      seen = step("in").getLinesWritten();
    }
    trans.safeStop();
    Flows.Run run = finish();
    long written = step("in").getLinesWritten();
    assertThat(written).isLessThan(ROWS / 2);
    assertThat(run.facts().get("out.txt").lines().count() - 1).isBetween(written - 1, written);
  }
}
