package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a step's work that depends on no other piece, except through the fields that it uses:
 * one line of a Calculator, or one comparison of a filter. Each step also has a common part, on
 * which all the others depend.
 */
public final class Part {
  /** A column without which the part fails or gives another result. */
  public static final class Use {
    private final String inputKey;
    private final Column column;

    Use(String inputKey, Column column) {
      this.inputKey = inputKey;
      this.column = column;
    }

    /** The key of the named input that has the column; empty for the step's own row. */
    public String inputKey() {
      return inputKey;
    }

    public Column column() {
      return column;
    }
  }

  final Element settings;
  final List<Use> uses = new ArrayList<>();
  final List<Value> writes = new ArrayList<>();
  final Map<Value, Set<Aspect>> ignored = new HashMap<>();
  final Set<Value> rewritten = new HashSet<>();
  final Set<Aspect> ignoredEverywhere;
  String operation = "";
  boolean isOptional;
  boolean fetches;
  boolean respectsEquality;
  @Nullable String throwReason;
  @Nullable String lazyReason;
  Supplier<Optional<DayRole>> dayRole = Optional::empty;

  Part(Element settings, Set<Aspect> ignoredEverywhere) {
    this.settings = settings;
    this.ignoredEverywhere = ignoredEverywhere;
  }

  /** Equal for two parts only if they do the same with the same columns. */
  public String operation() {
    return operation;
  }

  public List<Use> uses() {
    return Collections.unmodifiableList(uses);
  }

  /** The values that it adds or overwrites. */
  public List<Value> writes() {
    return Collections.unmodifiableList(writes);
  }

  /** The aspects of a column that make no difference to the part. It notices all others. */
  public Set<Aspect> ignoredOf(Value value) {
    Set<Aspect> all = EnumSet.noneOf(Aspect.class);
    all.addAll(ignoredEverywhere);
    all.addAll(ignored.getOrDefault(value, Collections.emptySet()));
    if (rewritten.contains(value)) {
      // A field that is written in place keeps its metadata.
      all.retainAll(Aspect.OBJECT);
    }
    return all;
  }

  /** Whether it writes a field in place, which keeps its metadata. */
  public boolean rewrites() {
    return !rewritten.isEmpty();
  }

  public Optional<String> throwReason() {
    return Optional.ofNullable(lazyReason == null ? throwReason : lazyReason);
  }

  /** Whether it writes the column that it uses of a matching lookup row, and else null. */
  public boolean fetches() {
    return fetches;
  }

  /** Whether values that compare equal, such as null and empty text, get the same result. */
  public boolean respectsEquality() {
    return respectsEquality;
  }

  public Optional<DayRole> dayRole() {
    return dayRole.get();
  }

  /** Whether the step may do without this part, once nothing uses what it writes or lists. */
  public boolean isOptional() {
    return isOptional;
  }

  /** The step, or an edited copy of it, without this part. */
  public Step omittedFrom(Step step) {
    return new Step(step.xml().remove(settings));
  }
}
