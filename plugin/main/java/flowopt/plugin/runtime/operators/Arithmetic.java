package flowopt.plugin.runtime.operators;

import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.batch.Packed;
import flowopt.plugin.runtime.values.Conversion;
import flowopt.plugin.runtime.values.Plain;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.trans.steps.calculator.CalculatorMetaFunction;

/** The four basic operations on Integers and Numbers. The first operand decides the type. */
final class Arithmetic implements Formula.Kernel {
  private final int code;
  private final Fixed.Kind kind;
  private final Conversion ofSecond;

  private Arithmetic(int code, Fixed.Kind kind, Conversion ofSecond) {
    this.code = code;
    this.kind = kind;
    this.ofSecond = ofSecond;
  }

  /** Null for other types. */
  static @Nullable Arithmetic of(int code, ValueMetaInterface a, ValueMetaInterface b)
      throws KettleValueException {
    Fixed.Kind kind = Plain.kindOf(a);
    return kind == null || Plain.kindOf(b) == null || a.isDate() || b.isDate()
        ? null
        : new Arithmetic(code, kind, Conversion.between(b, a));
  }

  @Override
  public Column of(Column a, Column b) throws KettleValueException {
    long[] first = cellsOf(a, kind);
    long[] second = cellsOf(ofSecond.apply(b), kind);
    long[] cells = new long[first.length];
    for (int row = 0; row < cells.length; row++) {
      if (first[row] == Packed.NULL || second[row] == Packed.NULL) {
        cells[row] = Packed.NULL;
      } else if (kind == Fixed.Kind.NUMBER) {
        cells[row] =
            Double.doubleToLongBits(
                of(Double.longBitsToDouble(first[row]), Double.longBitsToDouble(second[row])));
      } else {
        cells[row] = of(first[row], second[row]);
        if (cells[row] == Packed.NULL) {
          throw new KettleValueException("The result is not plain.");
        }
      }
    }
    return new Fixed(kind, cells);
  }

  private double of(double a, double b) {
    switch (code) {
      case CalculatorMetaFunction.CALC_ADD:
        return a + b;
      case CalculatorMetaFunction.CALC_SUBTRACT:
        return a - b;
      case CalculatorMetaFunction.CALC_MULTIPLY:
        return a * b;
      default:
        return a / b;
    }
  }

  private long of(long a, long b) {
    switch (code) {
      case CalculatorMetaFunction.CALC_ADD:
        return a + b;
      case CalculatorMetaFunction.CALC_SUBTRACT:
        return a - b;
      case CalculatorMetaFunction.CALC_MULTIPLY:
        return a * b;
      default:
        return a / b;
    }
  }

  private static long[] cellsOf(Column column, Fixed.Kind kind) throws KettleValueException {
    Fixed fixed = Fixed.of(column, kind);
    if (fixed == null) {
      throw new KettleValueException("A value is not of its field's type.");
    }
    return fixed.cells;
  }
}
