package flowopt.plugin.rows;

import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jctools.queues.atomic.MpmcAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * A queue of rows without a lock, in which no thread wakes another. One that has to wait sleeps
 * while the other fills or empties a good part of the queue, so both work in long stretches.
 */
final class PollingQueue extends AbstractQueue<Object[]> implements BlockingQueue<Object[]> {
  /** No step takes less for a row, so the other side does not stall during a first pause. */
  private static final long NANOS_PER_ROW = 100;

  private static final long LONGEST_FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(16);

  private final Queue<Object[]> rows;
  private final int capacity;
  private final long firstPause;

  PollingQueue(int capacity) {
    this.rows = new MpmcAtomicArrayQueue<>(capacity);
    this.capacity = capacity;
    this.firstPause = Math.min(LONGEST_FIRST_PAUSE, capacity * NANOS_PER_ROW);
  }

  /** The library rounds its capacity up to a power of two, and more rows would need more memory. */
  @Override
  public boolean offer(Object[] row) {
    return rows.size() < capacity && rows.offer(row);
  }

  @Override
  public boolean offer(Object[] row, long timeout, TimeUnit unit) throws InterruptedException {
    long waited = 0;
    while (!offer(row)) {
      if (waited >= unit.toNanos(timeout)) {
        return false;
      }
      waited += pause(waited, unit.toNanos(timeout));
    }
    return true;
  }

  @Override
  public void put(Object[] row) throws InterruptedException {
    offer(row, Long.MAX_VALUE, TimeUnit.NANOSECONDS);
  }

  @Override
  public Object @Nullable [] poll() {
    return rows.poll();
  }

  @Override
  public Object @Nullable [] poll(long timeout, TimeUnit unit) throws InterruptedException {
    long waited = 0;
    Object[] row = rows.poll();
    while (row == null && waited < unit.toNanos(timeout)) {
      waited += pause(waited, unit.toNanos(timeout));
      row = rows.poll();
    }
    return row;
  }

  @Override
  public Object[] take() throws InterruptedException {
    return Objects.requireNonNull(poll(Long.MAX_VALUE, TimeUnit.NANOSECONDS));
  }

  /** Sleeps the longer the more it has waited, and returns how long it took. */
  private long pause(long waited, long timeout) throws InterruptedException {
    long began = System.nanoTime();
    long wanted = Math.max(firstPause, Math.min(LONGEST_PAUSE, waited));
    LockSupport.parkNanos(Math.min(wanted, timeout - waited));
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    return System.nanoTime() - began;
  }

  @Override
  public int drainTo(Collection<? super Object[]> target) {
    return drainTo(target, Integer.MAX_VALUE);
  }

  @Override
  public int drainTo(Collection<? super Object[]> target, int most) {
    return ReadyRows.move(rows::poll, target, most);
  }

  @Override
  public Object @Nullable [] peek() {
    return rows.peek();
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public int remainingCapacity() {
    return Math.max(0, capacity - rows.size());
  }

  @Override
  public Iterator<Object[]> iterator() {
    return rows.iterator();
  }
}
