package flowopt.analysis.equivalence;

import flowopt.steps.Digest;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Shape.Trait;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/** The keys by which a step groups rows, and what is the same for all the rows of a group. */
final class Keys {
  private final List<Cell> keys;
  private final boolean assertedExact;
  private final Map<String, Boolean> fixed = new HashMap<>();

  /** A key that the others fix splits no group, and is left out. */
  Keys(List<Cell> all, boolean assertedExact) {
    this.assertedExact = assertedExact;
    keys = new ArrayList<>(all);
    for (int i = keys.size() - 1; i >= 0; i--) {
      Cell key = keys.remove(i);
      fixed.clear();
      if (!followsFromKeys(key.term)) {
        keys.add(i, key);
      }
    }
    fixed.clear();
  }

  /** Whether keys that compare equal are identical. */
  boolean areExact() {
    return keys.stream().allMatch(this::isExact);
  }

  private boolean isExact(Cell key) {
    return assertedExact || key.shape.equalMeansIdentical();
  }

  /** Whether the test gives the same for all rows of a group. */
  boolean fix(Term test) {
    return test.isPure
        && test.operands.stream().allMatch(operand -> isFixed(operand, test.respectsEquality));
  }

  private boolean isFixed(Operand operand, boolean equalIsEnough) {
    for (Cell key : keys) {
      Set<Aspect> ignored = EnumSet.copyOf(Aspect.OBJECT);
      ignored.addAll(operand.ignored);
      ignored.add(Aspect.DIRECTION);
      if (!isExact(key)) {
        ignored.remove(Aspect.COLLATION);
      }
      if (key.term.id.equals(operand.cell.term.id)
          && !key.shape.differenceTo(operand.cell.shape, ignored).isPresent()) {
        return isExact(key) || equalIsEnough;
      }
    }
    return followsFromKeys(operand.cell.term);
  }

  private boolean followsFromKeys(Term value) {
    Boolean known = fixed.get(value.id);
    if (known == null) {
      known = value.isPure && value.operands.stream().allMatch(operand -> isFixed(operand, false));
      fixed.put(value.id, known);
    }
    return known;
  }

  /** How many of a sort's first keys it takes to make the rows of each group neighbours. */
  OptionalInt sortedOn(List<Cell> sortKeys) {
    Set<String> missing = keys.stream().map(Keys::equalityOf).collect(Collectors.toSet());
    Set<String> own = new HashSet<>(missing);
    int count = 0;
    for (; count < sortKeys.size() && !missing.isEmpty(); count++) {
      Cell sorted = sortKeys.get(count);
      if (!own.contains(equalityOf(sorted)) && !followsFromKeys(sorted.term)) {
        break;
      }
      missing.remove(equalityOf(sorted));
    }
    return missing.isEmpty() ? OptionalInt.of(count) : OptionalInt.empty();
  }

  /** A filter resets the direction, which has no say in what is equal. */
  private static String equalityOf(Cell key) {
    return key.shaped(key.shape.with(Trait.DESCENDING, false)).asKey();
  }

  @Override
  public String toString() {
    return Digest.of(keys.stream().map(Keys::equalityOf).collect(Collectors.toList()));
  }
}
