package flowopt.steps;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How a filter combines the results of its comparisons. Immutable. */
public final class Logic {
  /** Operands are evaluated from left to right, and no further than is needed. */
  public enum Kind {
    COMPARISON,
    NOT,
    AND,
    OR,
    XOR
  }

  /** The operation of the comparison that passes all values but null and empty text. */
  public static final String NOT_NULL = "is not null";

  private final Kind kind;
  private final List<Logic> operands;
  private final @Nullable Part comparison;

  private Logic(Kind kind, List<Logic> operands, @Nullable Part comparison) {
    this.kind = kind;
    this.operands = operands;
    this.comparison = comparison;
  }

  public static Logic of(Part comparison) {
    return new Logic(Kind.COMPARISON, Collections.emptyList(), comparison);
  }

  public Logic negated() {
    return kind == Kind.NOT
        ? operands.get(0)
        : new Logic(Kind.NOT, Collections.singletonList(this), null);
  }

  /** For AND, OR and XOR, of which a run is one list however it was bracketed. */
  public Logic combined(Kind by, Logic next) {
    List<Logic> all = new ArrayList<>();
    for (Logic side : Arrays.asList(this, next)) {
      all.addAll(side.kind == by ? side.operands : Collections.singletonList(side));
    }
    return new Logic(by, all, null);
  }

  /** The terms that must all hold for this to hold, in the order of their evaluation. */
  public List<Logic> terms() {
    List<Logic> terms = new ArrayList<>();
    if (kind == Kind.AND) {
      operands.forEach(operand -> terms.addAll(operand.terms()));
    } else if (kind == Kind.NOT && operands.get(0).kind == Kind.OR) {
      operands.get(0).operands.forEach(operand -> terms.addAll(operand.negated().terms()));
    } else {
      terms.add(this);
    }
    return terms;
  }

  /** Of a single comparison or its negation. */
  public Optional<DayRole> dayRole() {
    return kind == Kind.NOT
        ? operands.get(0).dayRole().map(DayRole::negated)
        : Optional.ofNullable(comparison).flatMap(Part::dayRole);
  }

  /**
   * Visits each comparison with what is known when Kettle comes to it.
   *
   * @param given adds to what is known that a term holds
   */
  public <T> void walk(T known, BiFunction<T, Logic, T> given, BiConsumer<T, Part> visit) {
    if (comparison != null) {
      visit.accept(known, comparison);
    }
    T sofar = known;
    for (Logic operand : operands) {
      operand.walk(sofar, given, visit);
      if (kind == Kind.AND || kind == Kind.OR) {
        for (Logic term : (kind == Kind.AND ? operand : operand.negated()).terms()) {
          sofar = given.apply(sofar, term);
        }
      }
    }
  }

  /** From left to right. */
  public List<Part> comparisons() {
    List<Part> parts = new ArrayList<>();
    if (comparison != null) {
      parts.add(comparison);
    }
    operands.forEach(operand -> parts.addAll(operand.comparisons()));
    return parts;
  }

  /** The structure, with each comparison's operation in its place. */
  public String operation() {
    return comparison != null
        ? comparison.operation()
        : Digest.of(kind, operands.stream().map(Logic::operation).collect(Collectors.toList()));
  }
}
