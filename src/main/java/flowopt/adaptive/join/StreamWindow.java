package flowopt.adaptive.join;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The recent rows of one stream, with an index by key. Rows are numbered as they come and kept in a
 * ring. The index links numbers, always to lower ones, and a number below the oldest row's ends a
 * chain. So a row leaves without touching the index, and none needs an object of its own.
 */
final class StreamWindow<R> {
  private static final int NONE = 0;

  /** Capacities are powers of two. */
  private static final int FIRST_CAPACITY = 16;

  private static final int BUCKETS_PER_ROW = 2;

  /** The golden ratio's fraction. Multiplying by it moves all of a hash into the high bits. */
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  private final Extent extent;
  private final int lastNumber;
  private Ring ring;
  private int oldest = NONE + 1;
  private int next = oldest;

  /** The windows of a join seldom fit the processor's caches, so these are small and few. */
  private static final class Ring {
    final int capacity;

    /** Each starts a chain that holds the newest row of each of its keys. */
    final int[] buckets;

    /** For each slot, the hash of its key in the high half, and the chain's next row in the low. */
    final long[] links;

    final int[] olderWithKey;
    final @Nullable Object[] keys;
    final @Nullable Object[] rows;

    /** Empty in a window of rows. */
    final long[] times;

    Ring(int capacity, boolean timed) {
      this.capacity = capacity;
      buckets = new int[Math.multiplyExact(capacity, BUCKETS_PER_ROW)];
      links = new long[capacity];
      olderWithKey = new int[capacity];
      keys = new Object[capacity];
      rows = new Object[capacity];
      times = new long[timed ? capacity : 0];
    }

    int slot(int row) {
      return row & (capacity - 1);
    }

    int bucket(int hash) {
      return spread(hash) & (buckets.length - 1);
    }

    int hash(int row) {
      return (int) (links[slot(row)] >> Integer.SIZE);
    }

    int nextInBucket(int row) {
      return (int) links[slot(row)];
    }

    void link(int row, int hash, int nextInBucket) {
      links[slot(row)] = (long) hash << Integer.SIZE | nextInBucket;
    }

    boolean has(int row, Object key, int hash) {
      return hash(row) == hash && key.equals(keys[slot(row)]);
    }
  }

  StreamWindow(Extent extent) {
    this(extent, Integer.MAX_VALUE);
  }

  /** The rows are numbered anew when the numbers run out. */
  StreamWindow(Extent extent, int lastNumber) {
    this.extent = extent;
    this.lastNumber = lastNumber;
    ring = new Ring(FIRST_CAPACITY, extent.isTimed());
  }

  /**
   * Java's own hashes are the same for many a pair of small numbers, in a list or packed into a
   * long, and the index has to search keys of one hash one by one.
   */
  static int hash(@Nullable Object key) {
    if (key instanceof Long) {
      return spread((Long) key);
    }
    if (!(key instanceof List)) {
      return Objects.hashCode(key);
    }
    int hash = 1;
    for (Object part : (List<?>) key) {
      hash = spread((long) hash << Integer.SIZE ^ hash(part));
    }
    return hash;
  }

  private static int spread(long bits) {
    return (int) ((bits * SPREAD) >>> Integer.SIZE);
  }

  /** A row without a key takes its place in the window, but is never found. */
  void add(@Nullable Object key, int hash, long time, R row) {
    expire(time, 1);
    if (size() == ring.capacity || next == lastNumber) {
      rebuild();
    }
    put(key, hash, time, row);
  }

  /** Leaves the clearing up to others, so that its time is steady. */
  boolean contains(Object key, int hash, long now) {
    int newest = newest(key, hash);
    return newest >= oldest && isRecent(newest, now);
  }

  /** Adds the rows that have the key at the given time to an empty list, oldest first. */
  @SuppressWarnings("unchecked") // Only add fills the array.
  void find(Object key, int hash, long now, List<R> found) {
    expire(now, 0);
    for (int row = newest(key, hash); row >= oldest; row = ring.olderWithKey[ring.slot(row)]) {
      found.add((R) Objects.requireNonNull(ring.rows[ring.slot(row)]));
    }
    Collections.reverse(found);
  }

  int size() {
    return next - oldest;
  }

  /** The rows that there is room for. */
  int capacity() {
    return ring.capacity;
  }

  private int newest(Object key, int hash) {
    int row = ring.buckets[ring.bucket(hash)];
    while (row >= oldest && !ring.has(row, key, hash)) {
      row = ring.nextInBucket(row);
    }
    return row;
  }

  private boolean isRecent(int row, long now) {
    return !extent.isTimed() || extent.holdsTime(ring.times[ring.slot(row)], now);
  }

  private void put(@Nullable Object key, int hash, long time, @Nullable Object content) {
    int row = next++;
    int slot = ring.slot(row);
    ring.keys[slot] = key;
    ring.rows[slot] = content;
    if (extent.isTimed()) {
      ring.times[slot] = time;
    }
    if (key != null) {
      int bucket = ring.bucket(hash);
      ring.link(row, hash, ring.buckets[bucket]);
      ring.buckets[bucket] = row;
      ring.olderWithKey[slot] = unlinkAfter(row, key, hash);
    }
  }

  /** Takes the key's former newest row out of the chain, or a common key would make it long. */
  private int unlinkAfter(int start, Object key, int hash) {
    int before = start;
    for (int row = ring.nextInBucket(start); row >= oldest; row = ring.nextInBucket(row)) {
      if (ring.has(row, key, hash)) {
        ring.link(before, ring.hash(before), ring.nextInBucket(row));
        return row;
      }
      before = row;
    }
    return NONE;
  }

  private void expire(long now, int coming) {
    while (oldest < next && !(extent.holdsRows(size() + coming) && isRecent(oldest, now))) {
      int slot = ring.slot(oldest++);
      ring.keys[slot] = null;
      ring.rows[slot] = null;
    }
  }

  private void rebuild() {
    Ring old = ring;
    int first = oldest;
    int end = next;
    ring = new Ring(size() == old.capacity ? 2 * old.capacity : old.capacity, extent.isTimed());
    oldest = NONE + 1;
    next = oldest;
    for (int row = first; row < end; row++) {
      int slot = old.slot(row);
      put(old.keys[slot], old.hash(row), extent.isTimed() ? old.times[slot] : 0, old.rows[slot]);
    }
  }
}
