package flowopt.bench.kettle.adaptive;

import flowopt.plugin.steps.Canvas;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.logging.LogLevel;
import org.pentaho.di.trans.Trans;

/** Times transformations that must all bring the same number of rows to their step "out". */
final class TimedRuns {
  private long rows = -1;

  /** Wall time from starting the threads to the end, with Kettle's default settings. */
  double seconds(Canvas canvas) {
    try {
      Trans trans = canvas.newRun();
      trans.setLogLevel(LogLevel.ERROR);
      trans.prepareExecution(null);
      long start = System.nanoTime();
      trans.startThreads();
      trans.waitUntilFinished();
      double seconds = (System.nanoTime() - start) / 1e9;
      long read = trans.findRunThread("out").getLinesRead();
      if (trans.getErrors() > 0 || (rows >= 0 && read != rows)) {
        throw new IllegalStateException("a run failed, or gave " + read + " rows for " + rows);
      }
      rows = read;
      return seconds;
    } catch (KettleException e) {
      throw new IllegalStateException(e);
    }
  }

  long rows() {
    return rows;
  }
}
