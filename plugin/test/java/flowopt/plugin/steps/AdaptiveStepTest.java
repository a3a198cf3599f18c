package flowopt.plugin.steps;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.plugin.steps.join.JoinInput;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.step.RowAdapter;
import org.pentaho.di.trans.step.StepInterface;

@Timeout(60)
class AdaptiveStepTest {
  private static final int ROWS = 3000;

  private static RowsMeta ids(int count) {
    return new RowsMeta(LocalKettle.layout("id:Integer"), count, id -> new Object[] {id});
  }

  private static Canvas with(String step) {
    if (step.equals("filter")) {
      return new Canvas()
          .add("in", ids(ROWS))
          .add(step, Canvas.filter("auto", List.of(LocalKettle.test("id", "<", ROWS / 2L))), "in");
    }
    List<JoinInput> inputs =
        List.of("a", "b").stream().map(in -> Canvas.stream(in, "id", "", "5", "rows")).toList();
    return new Canvas().add("a", ids(ROWS / 2)).add("b", ids(ROWS / 2)).join("auto", inputs);
  }

  @ParameterizedTest
  @CsvSource({"filter, false", "filter, true", "join, false", "join, true"})
  void countsEveryRowAndShowsEachToAListener(String name, boolean listens) throws KettleException {
    Trans trans = with(name).newRun();
    trans.prepareExecution(null);
    StepInterface step = trans.findRunThread(name);
    AtomicLong seen = new AtomicLong();
    if (listens) {
      step.addRowListener(
          new RowAdapter() {
            @Override
            public void rowReadEvent(RowMetaInterface layout, Object[] row) {
              seen.incrementAndGet();
            }
          });
    }

    trans.startThreads();
    trans.waitUntilFinished();

    assertThat(step.getLinesRead()).isEqualTo(ROWS);
    assertThat(step.getLinesWritten()).isEqualTo(ROWS / 2);
    assertThat(seen).hasValue(listens ? ROWS : 0);
  }
}
