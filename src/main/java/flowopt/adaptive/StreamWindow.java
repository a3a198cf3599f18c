package flowopt.adaptive;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The recent rows of one stream, oldest first, with an index by key. */
final class StreamWindow<R> {
  private final Extent extent;
  private final ArrayDeque<Entry<R>> entries = new ArrayDeque<>();

  /** The newest row of each key. Its {@code next} is the oldest, so one reference finds both. */
  private final Map<Object, Entry<R>> newest = new HashMap<>();

  /** A row in a ring of those with the same key. */
  static final class Entry<R> {
    final @Nullable Object key;
    final long time;
    final R row;
    Entry<R> next = this;

    Entry(@Nullable Object key, long time, R row) {
      this.key = key;
      this.time = time;
      this.row = row;
    }
  }

  StreamWindow(Extent extent) {
    this.extent = extent;
  }

  /** A row without a key takes its place in the window, but is never found. */
  void add(Entry<R> entry) {
    entries.addLast(entry);
    Entry<R> previous = entry.key == null ? null : newest.put(entry.key, entry);
    if (previous != null) {
      entry.next = previous.next;
      previous.next = entry;
    }
    expire(entry.time);
  }

  /** The newest row with the key at the given time. The ring from it holds no expired row. */
  @Nullable Entry<R> find(@Nullable Object key, long now) {
    expire(now);
    return newest.get(key);
  }

  /** As {@link #find}, but leaves the clearing up to others, so that its time is steady. */
  boolean contains(@Nullable Object key, long now) {
    Entry<R> entry = newest.get(key);
    return entry != null && extent.holdsTime(entry.time, now);
  }

  int size() {
    return entries.size();
  }

  int keyCount() {
    return newest.size();
  }

  private void expire(long now) {
    while (!entries.isEmpty()
        && !(extent.holdsRows(entries.size()) && extent.holdsTime(entries.getFirst().time, now))) {
      Entry<R> oldest = entries.removeFirst();
      if (oldest.key != null) {
        newest.computeIfPresent(oldest.key, (key, last) -> withoutOldest(last));
      }
      // A dead row in the old generation would otherwise keep every later one of its key alive.
      oldest.next = oldest;
    }
  }

  private static <R> @Nullable Entry<R> withoutOldest(Entry<R> last) {
    if (last.next == last) {
      return null;
    }
    last.next = last.next.next;
    return last;
  }
}
