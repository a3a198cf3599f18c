package flowopt.plugin.engine;

import flowopt.plugin.engine.digest.Digester;
import flowopt.plugin.engine.digest.TieFinder;
import flowopt.profile.run.Capture;
import flowopt.profile.run.RowDigest;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.BlockingRowSet;
import org.pentaho.di.core.row.RowMetaInterface;

/**
 * Kettle's bounded row set, which can digest the rows as its reader takes them. It does not wait
 * once it is done: Kettle's idles 150 ms at the end of every lookup stream, most of a small run.
 */
final class LiveRowSet extends BlockingRowSet {
  /** Kettle retries, so a shorter wait only notices the end sooner. */
  private static final long MAX_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private final @Nullable Capture capture;
  final @Nullable TieFinder tieFinder;
  private @Nullable Digester digester;

  LiveRowSet(int size, @Nullable Capture capture, @Nullable TieFinder tieFinder) {
    super(size);
    this.capture = capture;
    this.tieFinder = tieFinder;
  }

  @Override
  public Object @Nullable [] getRowWait(long timeout, TimeUnit unit) {
    long nanos = isDone() ? 0 : Math.min(MAX_WAIT_NANOS, unit.toNanos(timeout));
    return digested(super.getRowWait(nanos, TimeUnit.NANOSECONDS));
  }

  @Override
  public Object @Nullable [] getRowImmediate() {
    return digested(super.getRowImmediate());
  }

  /** The digest, if this is a capture. With no rows, the columns are those that were declared. */
  @Nullable RowDigest finish(Supplier<RowMetaInterface> declared) {
    if (capture == null) {
      return null;
    }
    if (digester != null) {
      return digester.finish();
    }
    RowDigest empty = new Digester(capture, declared.get()).finish();
    // Declared formats often differ from those of a run, and no value shows them.
    empty.formats.clear();
    return empty;
  }

  private Object @Nullable [] digested(Object @Nullable [] row) {
    if (row != null && tieFinder != null) {
      tieFinder.add(getRowMeta(), row);
    }
    if (row != null && capture != null) {
      if (digester == null) {
        digester = new Digester(capture, getRowMeta());
      }
      digester.add(row);
    }
    return row;
  }
}
