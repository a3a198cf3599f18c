package flowopt.plugin.runtime;

import flowopt.accelerator.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.pentaho.di.core.database.Database;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.BaseStep;

/**
 * What a step has done since its first write that is still put off: the rows that it took, and
 * those that it would pass on. If a write fails late, the step is set back to where it made that
 * write.
 */
final class Journal {
  /** A row that the step has taken. */
  static final class Input {
    final RowMetaInterface layout;
    final Object[] row;

    Input(RowMetaInterface layout, Object[] row) {
      this.layout = layout;
      this.row = row;
    }
  }

  /** Passes a row on. */
  interface Output {
    void put() throws KettleStepException;
  }

  private final class State {
    final int input = inputs.size() - 1;
    final int outputCount = outputs.size();
    final long linesRead = step.getLinesRead();
    final long linesInput = step.getLinesInput();
    final long linesOutput = step.getLinesOutput();
    final long linesUpdated = step.getLinesUpdated();
    final long linesSkipped = step.getLinesSkipped();
    final int sinceCommit = uncommitted.get();
  }

  private final BaseStep step;
  private final Part<Integer> uncommitted;
  private final List<Input> inputs = new ArrayList<>();
  private final List<Output> outputs = new ArrayList<>();

  Journal(BaseStep step, Database database) throws Refusal {
    this.step = step;
    uncommitted = new Part<>(database, "written", Integer.class);
  }

  /** How many rows it covers. */
  int size() {
    return inputs.size();
  }

  void took(Input input) {
    inputs.add(input);
  }

  void hold(Output output) {
    outputs.add(output);
  }

  Object state() {
    return new State();
  }

  /** All writes have succeeded. */
  void release() {
    inputs.clear();
    List<Output> due = new ArrayList<>(outputs);
    outputs.clear();
    for (Output output : due) {
      // Stock Kettle had passed these rows on before the stop, and their room is still free.
      boolean stopped = step.isStopped() && !step.isSafeStopped();
      try {
        if (stopped) {
          step.setSafeStopped(true);
        }
        output.put();
      } catch (KettleStepException e) {
        throw new IllegalStateException(e);
      } finally {
        if (stopped) {
          step.setSafeStopped(false);
        }
      }
    }
  }

  /**
   * Passes on what came before the write. Returns the write's row, and then those taken after it.
   */
  List<Input> rewindTo(Object stateOfWrite) {
    State state = (State) stateOfWrite;
    List<Input> undone = new ArrayList<>(inputs.subList(state.input, inputs.size()));
    outputs.subList(state.outputCount, outputs.size()).clear();
    step.setLinesRead(state.linesRead);
    step.setLinesInput(state.linesInput);
    step.setLinesOutput(state.linesOutput);
    step.setLinesUpdated(state.linesUpdated);
    step.setLinesSkipped(state.linesSkipped);
    uncommitted.set(state.sinceCommit);
    release();
    return undone;
  }
}
