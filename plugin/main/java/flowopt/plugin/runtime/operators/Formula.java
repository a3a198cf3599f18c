package flowopt.plugin.runtime.operators;

import flowopt.plugin.runtime.batch.Boxed;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.values.Conversion;
import flowopt.plugin.runtime.values.Zone;
import java.util.Date;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueDataUtil;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.row.value.ValueMetaFactory;
import org.pentaho.di.core.util.Utils;
import org.pentaho.di.trans.steps.calculator.Calculator;
import org.pentaho.di.trans.steps.calculator.CalculatorMetaFunction;

/** One line of a Calculator, over whole columns. */
final class Formula {
  private static final int INTEGER = ValueMetaInterface.TYPE_INTEGER;

  /** Kettle's own function of two values. */
  interface Exact {
    @Nullable Object of(
        ValueMetaInterface aType, @Nullable Object a, ValueMetaInterface bType, @Nullable Object b)
        throws KettleValueException;
  }

  /** The operands are in their normal storage. */
  interface Kernel {
    Column of(Column a, Column b) throws KettleValueException;
  }

  private final int[] operands = new int[2];
  private final Conversion[] toNormal = new Conversion[2];
  private final ValueMetaInterface[] types = new ValueMetaInterface[2];
  private @Nullable Kernel kernel;
  private int resultType;
  private @Nullable Conversion toTarget;
  private @Nullable Column constant;

  private Formula() {}

  /** Null if only the stock step knows the function. The target is the result's place among all. */
  static @Nullable Formula of(CalculatorMetaFunction function, RowMetaInterface all, int target)
      throws KettleException {
    Formula formula = new Formula();
    boolean isConstant = function.getCalcType() == CalculatorMetaFunction.CALC_CONSTANT;
    if (isConstant) {
      formula.resultType = ValueMetaInterface.TYPE_STRING;
    } else if (!formula.findOperands(function, all, target) || !formula.findKernel(function)) {
      return null;
    }
    ValueMetaInterface wanted = all.getValueMeta(target);
    if (wanted.getType() != formula.resultType) {
      ValueMetaInterface result = ValueMetaFactory.createValueMeta("result", formula.resultType);
      result.setConversionMask(function.getConversionMask());
      result.setGroupingSymbol(function.getGroupingSymbol());
      result.setDecimalSymbol(function.getDecimalSymbol());
      result.setCurrencySymbol(function.getCurrencySymbol());
      formula.toTarget = Conversion.between(result, wanted);
    }
    if (isConstant) {
      formula.constant = formula.converted(Boxed.repeat(function.getFieldA(), 1));
      if (formula.constant instanceof Boxed && formula.constant.get(0) instanceof Date) {
        return null;
      }
    }
    return formula;
  }

  private boolean findOperands(CalculatorMetaFunction function, RowMetaInterface all, int target) {
    operands[0] = all.indexOfValue(function.getFieldA());
    boolean hasB = !Utils.isEmpty(function.getFieldB());
    operands[1] = hasB ? all.indexOfValue(function.getFieldB()) : operands[0];
    for (int i = 0; i < operands.length; i++) {
      ValueMetaInterface field = all.getValueMeta(operands[i]);
      if (operands[i] >= target || (!field.isStorageNormal() && !convertsOperandsFirst())) {
        return false;
      }
      toNormal[i] = Conversion.toNormal(field);
      types[i] = field.clone();
      types[i].setStorageType(ValueMetaInterface.STORAGE_TYPE_NORMAL);
    }
    return true;
  }

  /** Older versions hand a lazily converted value to the function, with other results for null. */
  private static boolean convertsOperandsFirst() {
    Matcher version =
        Pattern.compile("(\\d{1,3})\\.(\\d{1,3})")
            .matcher(String.valueOf(Calculator.class.getPackage().getImplementationVersion()));
    return version.lookingAt()
        && 1000 * Integer.parseInt(version.group(1)) + Integer.parseInt(version.group(2)) >= 9005;
  }

  private boolean findKernel(CalculatorMetaFunction function) throws KettleValueException {
    int code = function.getCalcType();
    resultType = types[0].getType();
    switch (code) {
      case CalculatorMetaFunction.CALC_COPY_OF_FIELD:
        kernel = (a, b) -> a;
        return true;
      case CalculatorMetaFunction.CALC_ADD:
      case CalculatorMetaFunction.CALC_SUBTRACT:
      case CalculatorMetaFunction.CALC_MULTIPLY:
      case CalculatorMetaFunction.CALC_DIVIDE:
        kernel = Arithmetic.of(code, types[0], types[1]);
        return kernel != null;
      case CalculatorMetaFunction.CALC_REMOVE_TIME_FROM_DATE:
        return perPeriod(
            Zone.DAY, resultType, (t, a, u, b) -> ValueDataUtil.removeTimeFromDate(t, a));
      case CalculatorMetaFunction.CALC_YEAR_OF_DATE:
        return perPeriod(Zone.DAY, INTEGER, (t, a, u, b) -> ValueDataUtil.yearOfDate(t, a));
      case CalculatorMetaFunction.CALC_QUARTER_OF_DATE:
        return perPeriod(Zone.DAY, INTEGER, (t, a, u, b) -> ValueDataUtil.quarterOfDate(t, a));
      case CalculatorMetaFunction.CALC_MONTH_OF_DATE:
        return perPeriod(Zone.DAY, INTEGER, (t, a, u, b) -> ValueDataUtil.monthOfDate(t, a));
      case CalculatorMetaFunction.CALC_DAY_OF_MONTH:
        return perPeriod(Zone.DAY, INTEGER, (t, a, u, b) -> ValueDataUtil.dayOfMonth(t, a));
      case CalculatorMetaFunction.CALC_DAY_OF_WEEK:
        return perPeriod(Zone.DAY, INTEGER, (t, a, u, b) -> ValueDataUtil.dayOfWeek(t, a));
      case CalculatorMetaFunction.CALC_HOUR_OF_DAY:
        return perPeriod(Zone.DAY / 24, INTEGER, (t, a, u, b) -> ValueDataUtil.hourOfDay(t, a));
      case CalculatorMetaFunction.CALC_ROUND_1:
        return perRow(resultType, (t, a, u, b) -> ValueDataUtil.round(t, a));
      case CalculatorMetaFunction.CALC_ROUND_2:
        return perRow(resultType, (t, a, u, b) -> ValueDataUtil.round(t, a, u, b));
      case CalculatorMetaFunction.CALC_ABS:
        return perRow(resultType, (t, a, u, b) -> ValueDataUtil.abs(t, a));
      case CalculatorMetaFunction.CALC_NVL:
        return perRow(resultType, ValueDataUtil::nvl);
      case CalculatorMetaFunction.CALC_DATE_DIFF:
        return perRow(INTEGER, (t, a, u, b) -> ValueDataUtil.DateDiff(t, a, u, b, "d"));
      default:
        return false;
    }
  }

  private boolean perPeriod(long millis, int type, Exact function) {
    resultType = type;
    Fixed.Kind kind = type == INTEGER ? Fixed.Kind.INTEGER : Fixed.Kind.DATE;
    kernel = DateParts.of(types[0], millis, kind, function);
    return kernel != null;
  }

  private boolean perRow(int type, Exact function) {
    resultType = type;
    kernel =
        (a, b) -> {
          Object[] values = new Object[a.size()];
          for (int row = 0; row < values.length; row++) {
            values[row] = function.of(types[0], a.get(row), types[1], b.get(row));
          }
          return new Boxed(values);
        };
    return true;
  }

  Column apply(Column[] columns, int rows) throws KettleValueException {
    if (constant != null) {
      return constant.take(new int[rows], rows);
    }
    Column a = toNormal[0].apply(columns[operands[0]]);
    Column b = operands[1] == operands[0] ? a : toNormal[1].apply(columns[operands[1]]);
    return converted(Objects.requireNonNull(kernel).of(a, b));
  }

  private Column converted(Column result) throws KettleValueException {
    return toTarget == null ? result : toTarget.apply(result);
  }
}
