package flowopt.steps.script;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an understood script does to a row. Each reason names the first construct that gave it. */
public final class ScriptFacts {
  final Set<String> reads = new LinkedHashSet<>();
  final Set<String> mistyped = new HashSet<>();
  boolean isVolatile;
  boolean skipsRows;
  private @Nullable String throwReason;
  private @Nullable String stateReason;

  ScriptFacts() {}

  void canThrow(String reason) {
    throwReason = throwReason == null ? reason : throwReason;
  }

  void keepsState(String reason) {
    stateReason = stateReason == null ? reason : stateReason;
  }

  /** The input fields whose values it uses. */
  public Set<String> reads() {
    return Collections.unmodifiableSet(reads);
  }

  /** Why it may fail, or never end, on some row. */
  public Optional<String> throwReason() {
    return Optional.ofNullable(throwReason);
  }

  /** Why its result for a row may depend on earlier rows. */
  public Optional<String> stateReason() {
    return Optional.ofNullable(stateReason);
  }

  /** Whether it uses the clock or random numbers. */
  public boolean isVolatile() {
    return isVolatile;
  }

  /** Whether it drops rows through trans_Status. */
  public boolean skipsRows() {
    return skipsRows;
  }

  /** Whether Kettle may pass this variable on unconverted, in a field of another type. */
  public boolean mayBeMistyped(String variable) {
    return mistyped.contains(variable);
  }
}
