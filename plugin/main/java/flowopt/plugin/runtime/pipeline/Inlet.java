package flowopt.plugin.runtime.pipeline;

import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Channel;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;
import org.pentaho.di.core.exception.KettleStepException;

/** Where an operator gets the batches of one hop. */
public final class Inlet {
  private final Station station;
  private final RowSet rowSet;
  private final Channel channel;

  Inlet(Station station, RowSet rowSet, Channel channel) {
    this.station = station;
    this.rowSet = rowSet;
    this.channel = channel;
  }

  /** Waits for rows, and leaves them in the hop. Null at the end, and once the step is stopped. */
  public @Nullable Batch peek(int most) throws KettleStepException {
    try {
      while (station.mayGoOn()) {
        boolean done = rowSet.isDone();
        if (channel.size() > 0 || done) {
          Batch batch = channel.peekBatch(most);
          if (batch != null || done) {
            return batch;
          }
        }
        channel.awaitRows();
      }
      return null;
    } catch (InterruptedException e) {
      throw new KettleStepException(e);
    }
  }

  /** Takes and counts the rows that were peeked at. */
  public void consume(Batch batch) {
    channel.skip(batch.size());
    station.countRead(batch.size());
  }

  /** Null at the end, and once the step is stopped. */
  public @Nullable Batch take() throws KettleStepException {
    Batch batch = peek(station.batchRows());
    if (batch == null) {
      return null;
    }
    if (station.hasListeners()) {
      Object[] row = station.getByKettle(rowSet);
      return row == null ? null : Batch.of(row, batch.width());
    }
    consume(batch);
    return batch;
  }
}
