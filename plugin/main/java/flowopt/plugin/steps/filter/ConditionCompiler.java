package flowopt.plugin.steps.filter;

import java.util.ArrayList;
import java.util.List;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;

/**
 * Turns a condition into a test with the same answers, which does once what Kettle does for every
 * row: finding fields by name, and compiling patterns.
 */
final class ConditionCompiler {
  private ConditionCompiler() {}

  /** The layout must hold every field that the condition names, and is kept. */
  static RowTest compile(Condition condition, RowMetaInterface layout) {
    if (condition.isAtomic()) {
      return new Comparison((Condition) condition.clone(), layout).compile();
    }
    List<RowTest> terms = new ArrayList<>();
    int[] operators = new int[condition.nrConditions()];
    for (int i = 0; i < operators.length; i++) {
      terms.add(compile(condition.getCondition(i), layout));
      operators[i] = condition.getCondition(i).getOperator();
    }
    boolean negated = condition.isNegated();
    return row -> {
      boolean result = terms.get(0).test(row);
      for (int i = 1; i < operators.length; i++) {
        result = combine(result, operators[i], terms.get(i), row);
      }
      return result != negated;
    };
  }

  /** Kettle works from left to right without precedence, and skips a term that has no operator. */
  private static boolean combine(boolean left, int operator, RowTest right, Object[] row)
      throws KettleValueException {
    switch (operator) {
      case Condition.OPERATOR_AND:
        return left && right.test(row);
      case Condition.OPERATOR_AND_NOT:
        return left && !right.test(row);
      case Condition.OPERATOR_OR:
        return left || right.test(row);
      case Condition.OPERATOR_OR_NOT:
        return left || !right.test(row);
      case Condition.OPERATOR_XOR:
        return left != right.test(row);
      default:
        return left;
    }
  }
}
