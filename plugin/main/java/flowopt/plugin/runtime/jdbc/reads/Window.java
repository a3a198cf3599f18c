package flowopt.plugin.runtime.jdbc.reads;

import flowopt.accelerator.Pace;
import flowopt.plugin.runtime.jdbc.calls.Parameter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of the rows that wait for the step, each key once. */
final class Window {
  final Map<List<Parameter>, LookupKey> keys = new LinkedHashMap<>();

  /** Null until the step first writes. */
  @Nullable StaleAnswers stale;

  private final IdentityHashMap<Object[], LookupKey> rows = new IdentityHashMap<>();
  private final long bytesBefore;
  private int size;
  private int reached = 1;

  /** The bytes are those that were read before this window. */
  Window(long bytesBefore) {
    this.bytesBefore = bytesBefore;
  }

  LookupKey keyOf(List<Parameter> values) {
    return keys.computeIfAbsent(values, LookupKey::new);
  }

  void expect(Object[] row, List<Parameter> values) {
    LookupKey key = keyOf(values);
    key.uses++;
    rows.put(row, key);
    size++;
  }

  /** The step has taken this row. False if it lies beyond the window. */
  boolean reach(Object[] row) {
    LookupKey key = rows.remove(row);
    if (key == null) {
      return false;
    }
    key.uses--;
    reached++;
    return true;
  }

  /** That key, and those of the rows to come that lack an answer. */
  List<LookupKey> toFetchWith(LookupKey first) {
    List<LookupKey> wanted = new ArrayList<>(Collections.singletonList(first));
    for (LookupKey key : keys.values()) {
      if (key.uses > 0 && key.lacksAnswer() && !key.equals(first)) {
        wanted.add(key);
      }
    }
    return wanted;
  }

  boolean isFull(ResultColumns resultColumns) {
    return resultColumns.bytesRead() - bytesBefore > ResultColumns.BUDGET_BYTES;
  }

  void end(Pace pace) {
    pace.ended(size, reached);
  }
}
