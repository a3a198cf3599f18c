package flowopt.plugin.runtime.jdbc.reads;

import flowopt.plugin.runtime.jdbc.calls.Parameter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parameters of one lookup, and what is known of its answer. */
final class LookupKey {
  final List<Parameter> values;

  /** Null until it is fetched, and again once a write may have changed it. */
  @Nullable List<Object[]> rows;

  /** Only the step's own query can answer it. */
  boolean stockOnly;

  /** Several rows match it in no defined order. */
  boolean ambiguous;

  /** Which of them comes first depends on the plan that the server has for the step's statement. */
  boolean dependsOnPlan;

  /** How many rows of the window have yet to look it up. */
  int uses;

  /** The keys that may find the same rows, itself among them. Null if any may. */
  @Nullable List<LookupKey> group;

  LookupKey(List<Parameter> values) {
    this.values = values;
  }

  boolean lacksAnswer() {
    return rows == null && !stockOnly;
  }

  static List<Parameter> valuesOf(List<LookupKey> keys) {
    List<Parameter> all = new ArrayList<>();
    keys.forEach(key -> all.addAll(key.values));
    return all;
  }
}
