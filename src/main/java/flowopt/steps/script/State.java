package flowopt.steps.script;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What each variable may hold at one point of a script, over all paths to it. Immutable. */
final class State {
  static final State START = new State(Collections.emptyMap(), true);

  /** After a break, continue or return. */
  static final State UNREACHABLE = new State(Collections.emptyMap(), false);

  private final Map<String, Kinds> values;
  final boolean reachable;

  private State(Map<String, Kinds> values, boolean reachable) {
    this.values = values;
    this.reachable = reachable;
  }

  Kinds get(String variable) {
    return values.getOrDefault(variable, reachable ? Kinds.UNASSIGNED : Kinds.NONE);
  }

  State with(String variable, Kinds kinds) {
    if (!reachable || get(variable).equals(kinds)) {
      return this;
    }
    Map<String, Kinds> changed = new HashMap<>(values);
    changed.put(variable, kinds);
    return new State(changed, true);
  }

  State forgetting(Predicate<String> variable) {
    Map<String, Kinds> kept = new HashMap<>(values);
    kept.keySet().removeIf(variable);
    return new State(kept, reachable);
  }

  /** Where two paths meet. */
  State or(State other) {
    if (!reachable || !other.reachable) {
      return reachable ? this : other;
    }
    Map<String, Kinds> joined = new HashMap<>();
    values.forEach((variable, kinds) -> joined.put(variable, kinds.or(other.get(variable))));
    other.values.forEach((variable, kinds) -> joined.put(variable, kinds.or(get(variable))));
    return new State(joined, true);
  }

  boolean mayHold(Kinds kinds) {
    return values.values().stream().anyMatch(kinds::mayBe);
  }

  int size() {
    return values.size();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof State
        && reachable == ((State) other).reachable
        && values.equals(((State) other).values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }
}
