package flowopt.analysis.equivalence;

import flowopt.steps.DayRole;
import flowopt.steps.Digest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value or a test, as the operation that gives it and what that is applied to. Immutable. */
final class Term {
  /** Equal for two terms only if they give the same for the same row. */
  final String id;

  final String operation;
  final List<Operand> operands;

  /** Whether the operands alone decide the result. */
  final boolean isPure;

  /** The step that works it out, for messages. */
  final String owner;

  /** Whether it is a test that treats operands alike which compare equal. */
  boolean respectsEquality;

  Supplier<Optional<DayRole>> dayRole = Optional::empty;
  boolean isGuard;

  /** The test that holds just when this value is not null, if that has a name of its own. */
  @Nullable Term presence;

  Term(String operation, List<Operand> operands, boolean isPure, String owner) {
    this.operation = operation;
    this.operands = operands;
    this.isPure = isPure;
    this.owner = owner;
    id = Digest.of(operation, operands);
  }

  /** Something of which only its identity is known. */
  static Term opaque(Object... identity) {
    return new Term(Digest.of(identity), Collections.emptyList(), false, "");
  }

  /** A further operation on the same operands, and on more. */
  Term then(String next, List<Operand> more) {
    List<Operand> all = new ArrayList<>(operands);
    all.addAll(more);
    return new Term(operation + '/' + next, all, isPure, owner);
  }

  /** The same pure operation on other operands. Empty if the function has none for one of them. */
  Optional<Term> over(Function<Operand, Optional<Operand>> replacement) {
    List<Operand> replaced = new ArrayList<>();
    operands.forEach(operand -> replacement.apply(operand).ifPresent(replaced::add));
    if (!isPure || replaced.size() < operands.size()) {
      return Optional.empty();
    }
    Term term = new Term(operation, replaced, true, owner);
    term.respectsEquality = respectsEquality;
    term.dayRole = dayRole;
    term.isGuard = isGuard;
    return Optional.of(term);
  }

  @Override
  public String toString() {
    return id;
  }
}
