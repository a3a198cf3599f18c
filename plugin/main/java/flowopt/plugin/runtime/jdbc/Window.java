package flowopt.plugin.runtime.jdbc;

import flowopt.accelerator.Pace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of the rows that wait for the step, each key once. */
final class Window {
  final Map<List<Value>, Key> keys = new LinkedHashMap<>();

  /** Null until the step first writes. */
  @Nullable Conflicts conflicts;

  private final Map<Object[], Key> rows = new IdentityHashMap<>();
  private final long bytesBefore;
  private int size;
  private int reached = 1;

  /** The bytes are those that were read before this window. */
  Window(long bytesBefore) {
    this.bytesBefore = bytesBefore;
  }

  Key keyOf(List<Value> values) {
    return keys.computeIfAbsent(values, Key::new);
  }

  void expect(Object[] row, List<Value> values) {
    Key key = keyOf(values);
    key.uses++;
    rows.put(row, key);
    size++;
  }

  /** The step has taken this row. False if it lies beyond the window. */
  boolean reach(Object[] row) {
    Key key = rows.remove(row);
    if (key == null) {
      return false;
    }
    key.uses--;
    reached++;
    return true;
  }

  /** That key, and those of the rows to come that lack an answer. */
  List<Key> toFetchWith(Key first) {
    List<Key> wanted = new ArrayList<>(Collections.singletonList(first));
    for (Key key : keys.values()) {
      if (key.uses > 0 && key.lacksAnswer() && !key.equals(first)) {
        wanted.add(key);
      }
    }
    return wanted;
  }

  boolean isFull(Shape shape) {
    return shape.bytesRead() - bytesBefore > Shape.BUDGET_BYTES;
  }

  void end(Pace pace) {
    pace.ended(size, reached);
  }
}
