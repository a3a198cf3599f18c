package flowopt.plugin.runtime.batch;

import java.util.AbstractQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.RowSet;

/**
 * The queue inside a row set. Either end may deal in single rows, as stock steps do, or in batches.
 * A thread that waits is woken only when there is a stretch of work for it, and otherwise looks
 * again after a millisecond or so.
 */
public final class Channel extends AbstractQueue<Object[]> implements BlockingQueue<Object[]> {
  private static final long PAUSE = TimeUnit.MILLISECONDS.toNanos(1);
  private static final int MOST_PAUSES_AT_ONCE = 8;

  /** More batches than this wait only behind a filter, each with a part of a file. */
  private static final int MOST_LOOSE_BATCHES = 32;

  private final RowSet rowSet;
  private final int capacity;
  private final int stretch;
  private final boolean onlyInput;
  private final AtomicLong rowsPut = new AtomicLong();
  private final AtomicLong rowsTaken = new AtomicLong();
  private final AtomicInteger batches = new AtomicInteger();
  private final Object writeLock = new Object();
  private final Object readLock = new Object();
  private volatile @Nullable Thread reader;
  private volatile @Nullable Thread writer;

  /** Rows and batches. The reader swaps the two when its own is empty. */
  private ArrayDeque<Object> written = new ArrayDeque<>();

  private ArrayDeque<Object> unread = new ArrayDeque<>();

  /** How many rows of the first batch have been taken. */
  private int offset;

  private int idlePauses;

  /** A reader with several inputs asks each for a millisecond in turn, and must not wait longer. */
  public Channel(RowSet rowSet, int capacity, boolean onlyInput) {
    this.onlyInput = onlyInput;
    this.rowSet = rowSet;
    this.capacity = capacity;
    stretch = Math.max(1, Math.min(Batch.MOST_ROWS / 2, capacity / 4));
  }

  public int capacity() {
    return capacity;
  }

  private long waiting() {
    long taken = rowsTaken.get();
    return rowsPut.get() - taken;
  }

  @Override
  public boolean offer(Object[] row) {
    synchronized (writeLock) {
      if (waiting() >= capacity) {
        return false;
      }
      written.add(row);
      rowsPut.lazySet(rowsPut.get() + 1);
    }
    if (reader != null && waiting() >= stretch) {
      wakeReader();
    }
    return true;
  }

  @Override
  public boolean offer(Object[] row, long timeout, TimeUnit unit) throws InterruptedException {
    for (long left = unit.toNanos(timeout); !offer(row); left -= awaitRoom()) {
      if (left <= 0) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void put(Object[] row) throws InterruptedException {
    offer(row, Long.MAX_VALUE, TimeUnit.NANOSECONDS);
  }

  /**
   * Adds it even if that leaves the queue {@link #isOverfull}. False if a safe stop has closed the
   * row set, since the reader may be gone.
   */
  public boolean addBatch(Batch batch) {
    Batch kept = batches.get() > MOST_LOOSE_BATCHES ? batch.compact() : batch;
    synchronized (writeLock) {
      if (rowSet.isDone()) {
        return false;
      }
      written.add(kept);
      batches.incrementAndGet();
      rowsPut.addAndGet(kept.size());
    }
    if (waiting() >= stretch) {
      wakeReader();
    }
    return true;
  }

  /** If so, a stock step would be waiting to put one of these rows. */
  public boolean isOverfull() {
    return waiting() > capacity;
  }

  /** Waits briefly, and returns for how many nanoseconds. */
  public long awaitRoom() throws InterruptedException {
    writer = Thread.currentThread();
    long waited = waiting() < capacity ? 0 : park(2 * PAUSE);
    writer = null;
    return waited;
  }

  /** Waits briefly, the longer the longer nothing has come. */
  public long awaitRows() throws InterruptedException {
    reader = Thread.currentThread();
    idlePauses = Math.min(idlePauses + 1, MOST_PAUSES_AT_ONCE * MOST_PAUSES_AT_ONCE);
    long pause = PAUSE * Math.max(1, idlePauses / MOST_PAUSES_AT_ONCE);
    long waited = waiting() > 0 || rowSet.isDone() ? 0 : park(pause);
    reader = null;
    return waited;
  }

  private static long park(long nanos) throws InterruptedException {
    long began = System.nanoTime();
    LockSupport.parkNanos(nanos);
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    return System.nanoTime() - began;
  }

  public void wakeReader() {
    Thread thread = reader;
    reader = null;
    LockSupport.unpark(thread);
  }

  private @Nullable Object head() {
    if (unread.isEmpty()) {
      synchronized (writeLock) {
        ArrayDeque<Object> empty = unread;
        unread = written;
        written = empty;
      }
    }
    return unread.peek();
  }

  /** The first rows that wait, or null. They stay until {@link #skip}. */
  public @Nullable Batch peekBatch(int most) {
    synchronized (readLock) {
      Object head = head();
      if (head == null) {
        return null;
      }
      if (!(head instanceof Batch)) {
        List<Object[]> rows = new ArrayList<>();
        while (rows.size() < Batch.MOST_ROWS && unread.peek() instanceof Object[]) {
          rows.add((Object[]) unread.remove());
        }
        head = new Batch(rows.toArray(new Object[0][]), rowSet.getRowMeta().size());
        unread.push(head);
        batches.incrementAndGet();
      }
      Batch batch = (Batch) head;
      return batch.slice(offset, Math.min(batch.size(), offset + most));
    }
  }

  /** Takes so many rows of the batch that was last peeked at. */
  public void skip(int rows) {
    synchronized (readLock) {
      offset += rows;
      if (offset == ((Batch) unread.element()).size()) {
        unread.remove();
        batches.decrementAndGet();
        offset = 0;
      }
      took(rows);
    }
  }

  private void took(int rows) {
    idlePauses = 0;
    rowsTaken.lazySet(rowsTaken.get() + rows);
    Thread thread = writer;
    if (thread != null && waiting() <= capacity - Math.max(1, capacity / 2)) {
      writer = null;
      LockSupport.unpark(thread);
    }
  }

  @Override
  public Object @Nullable [] peek() {
    synchronized (readLock) {
      Object head = head();
      return head instanceof Batch ? ((Batch) head).row(offset) : (Object[]) head;
    }
  }

  @Override
  public Object @Nullable [] poll() {
    synchronized (readLock) {
      Object head = head();
      if (head instanceof Batch) {
        Object[] row = ((Batch) head).row(offset);
        skip(1);
        return row;
      }
      if (head != null) {
        unread.remove();
        took(1);
      }
      return (Object[]) head;
    }
  }

  /** Does not wait once the writer is done. */
  @Override
  public Object @Nullable [] poll(long timeout, TimeUnit unit) throws InterruptedException {
    Object[] row = poll();
    for (long left = unit.toNanos(timeout); row == null && left > 0; row = poll()) {
      left = rowSet.isDone() ? 0 : left - awaitRows(left);
    }
    return row;
  }

  private long awaitRows(long mostNanos) throws InterruptedException {
    idlePauses = onlyInput || mostNanos > PAUSE ? idlePauses : 0;
    return awaitRows();
  }

  @Override
  public Object[] take() throws InterruptedException {
    Object[] row = poll();
    for (; row == null; row = poll()) {
      park(PAUSE);
    }
    return row;
  }

  @Override
  public int drainTo(Collection<? super Object[]> target) {
    return drainTo(target, Integer.MAX_VALUE);
  }

  @Override
  public int drainTo(Collection<? super Object[]> target, int most) {
    for (int moved = 0; moved < most; moved++) {
      Object[] row = poll();
      if (row == null) {
        return moved;
      }
      target.add(row);
    }
    return most;
  }

  @Override
  public int size() {
    return (int) Math.max(0, Math.min(capacity, waiting()));
  }

  @Override
  public int remainingCapacity() {
    return capacity - size();
  }

  /** No row set asks for one. */
  @Override
  public Iterator<Object[]> iterator() {
    throw new UnsupportedOperationException();
  }

  @Override
  public String toString() {
    return size() + " rows";
  }
}
