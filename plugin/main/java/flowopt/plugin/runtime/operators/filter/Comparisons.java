package flowopt.plugin.runtime.operators.filter;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.batch.Packed;
import flowopt.plugin.runtime.batch.Text;
import flowopt.plugin.runtime.values.Conversion;
import flowopt.plugin.runtime.values.Memo;
import flowopt.plugin.runtime.values.Plain;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaAndData;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.util.Utils;

/**
 * The single comparisons of a condition. Kettle's own code gives every result: once for each value
 * that comes, or once for null and for each side of a constant.
 */
final class Comparisons {
  private static final int NULL_CASE = 3;

  private Comparisons() {}

  static Term of(Condition term, RowMetaInterface layout) throws KettleException, Refusal {
    boolean twoFields = !Utils.isEmpty(term.getRightValuename());
    if (term.getFunction() == Condition.FUNC_ENDS_WITH && twoFields) {
      throw new Refusal("its ENDS WITH on two fields depends on earlier rows");
    }
    int[] fields =
        Stream.of(term.getLeftValuename(), term.getRightValuename())
            .mapToInt(layout::indexOfValue)
            .filter(field -> field >= 0)
            .distinct()
            .toArray();
    boolean pattern =
        term.getFunction() == Condition.FUNC_REGEXP || term.getFunction() == Condition.FUNC_LIKE;
    return new Term(
        testOf(term, layout, fields),
        fields,
        twoFields || fields.length == 0 || !cannotFail(term, layout, fields[0]),
        twoFields || pattern);
  }

  /** Nothing is parsed, and Kettle has no fault to find with the constant. */
  private static boolean cannotFail(Condition term, RowMetaInterface layout, int index) {
    ValueMetaInterface field = layout.getValueMeta(index);
    ValueMetaAndData constant = term.getRightExact();
    boolean alone =
        term.getFunction() == Condition.FUNC_NULL || term.getFunction() == Condition.FUNC_NOT_NULL;
    boolean alike =
        constant != null
            && constant.getValueData() != null
            && constant.getValueMeta().isStorageNormal()
            && constant.getValueMeta().getType() == field.getType();
    if (!(alone || alike) || !Plain.comparesSimply(field)) {
      return false;
    }
    if (Plain.kindOf(field) != null) {
      return field.isStorageNormal()
          && (alone || term.getFunction() <= Condition.FUNC_LARGER_EQUAL);
    }
    if (!Plain.isString(field) || !(field.isStorageNormal() || Plain.storesAscii(field))) {
      return false;
    }
    Object[] probe = new Object[layout.size()];
    probe[index] = field.isStorageNormal() ? "x" : new byte[] {'x'};
    try {
      term.evaluate(layout, probe);
      return true;
    } catch (RuntimeException e) {
      return false;
    }
  }

  private static Term.Test testOf(Condition term, RowMetaInterface layout, int[] fields)
      throws KettleException {
    Object[] probe = new Object[layout.size()];
    Memo.Question<Boolean> kettle =
        (rows, row) -> {
          for (int field : fields) {
            probe[field] = rows.column(field).get(row);
          }
          return term.evaluate(layout, probe);
        };
    Memo<Boolean> memo = new Memo<>(fields, kettle);
    Term.Test general =
        rows -> {
          Boolean[] answers = new Boolean[rows.size()];
          memo.answer(rows, answers);
          boolean[] results = new boolean[answers.length];
          for (int row = 0; row < results.length; row++) {
            results[row] = answers[row];
          }
          return results;
        };
    int field = layout.indexOfValue(term.getLeftValuename());
    if (field < 0 || !Utils.isEmpty(term.getRightValuename())) {
      return general;
    }
    Sides sides = sidesOf(term, layout.getValueMeta(field));
    if (sides == null) {
      return general;
    }
    Boolean[] results = new Boolean[NULL_CASE + 1];
    return rows -> {
      byte[] cases = sides.of(rows.column(field));
      return cases == null ? general.on(rows) : byCase(rows, cases, results, kettle);
    };
  }

  /** Sorts the values into cases that the term cannot tell apart. Null if it cannot. */
  private interface Sides {
    byte @Nullable [] of(Column values) throws KettleValueException;
  }

  private static boolean[] byCase(
      Batch rows, byte[] cases, Boolean[] known, Memo.Question<Boolean> kettle)
      throws KettleException {
    boolean[] results = new boolean[cases.length];
    for (int row = 0; row < results.length; row++) {
      if (known[cases[row]] == null) {
        known[cases[row]] = kettle.ask(rows, row);
      }
      results[row] = known[cases[row]];
    }
    return results;
  }

  private static @Nullable Sides sidesOf(Condition term, ValueMetaInterface field)
      throws KettleValueException {
    int function = term.getFunction();
    Fixed.Kind kind = Plain.kindOf(field);
    if (function == Condition.FUNC_NULL || function == Condition.FUNC_NOT_NULL) {
      if (kind != null) {
        return around(field, kind, 0);
      }
      return Plain.isString(field) && field.isStorageNormal() ? Comparisons::byEmptiness : null;
    }
    ValueMetaAndData constant = term.getRightExact();
    if (function > Condition.FUNC_LARGER_EQUAL
        || kind == null
        || constant == null
        || !Plain.comparesSimply(field)) {
      return null;
    }
    long limit = kind.cellOf(limitOf(field, constant.getValueMeta(), constant.getValueData()));
    return limit == Packed.NULL ? null : around(field, kind, limit);
  }

  /** The value with which Kettle in the end compares the field. Null if that is not plain. */
  private static @Nullable Object limitOf(
      ValueMetaInterface field, ValueMetaInterface type, @Nullable Object constant)
      throws KettleValueException {
    if (constant == null || !type.isStorageNormal()) {
      return null;
    }
    if (field.getType() != type.getType()) {
      return field.isStorageNormal() && field.isNumber() && type.isInteger()
          ? field.convertData(type, constant)
          : null;
    }
    if (field.isStorageNormal()) {
      return constant;
    }
    // It is written as text and read back, which may round it.
    ValueMetaInterface written = type.clone();
    String mask = field.getStorageMetadata().getConversionMask();
    if (mask != null && !type.isNumber()) {
      written.setConversionMask(mask);
    }
    return field.convertToNormalStorageType(written.convertToBinaryStringStorageType(constant));
  }

  private static Sides around(ValueMetaInterface field, Fixed.Kind kind, long limit) {
    Conversion toNormal = Conversion.toNormal(field);
    return values -> {
      Fixed numbers = Fixed.toRead(toNormal.apply(values), kind);
      if (numbers == null) {
        return null;
      }
      byte[] cases = new byte[numbers.size()];
      for (int row = 0; row < cases.length; row++) {
        long cell = numbers.cells[row];
        cases[row] = (byte) (cell == Packed.NULL ? NULL_CASE : 1 + kind.compare(cell, limit));
      }
      return cases;
    };
  }

  private static byte[] byEmptiness(Column values) {
    byte[] cases = new byte[values.size()];
    for (int row = 0; row < cases.length; row++) {
      if (values.isNull(row)) {
        cases[row] = NULL_CASE;
      } else if (values instanceof Text) {
        cases[row] = (byte) Math.min(1, Text.length(((Text) values).cells[row]));
      } else {
        cases[row] = (byte) Math.min(1, String.valueOf(values.get(row)).length());
      }
    }
    return cases;
  }
}
