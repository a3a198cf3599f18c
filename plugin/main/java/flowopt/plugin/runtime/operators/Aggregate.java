package flowopt.plugin.runtime.operators;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Boxed;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.batch.Packed;
import flowopt.plugin.runtime.values.Comparer;
import flowopt.plugin.runtime.values.Conversion;
import flowopt.plugin.runtime.values.Plain;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueDataUtil;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.row.value.ValueMetaInteger;
import org.pentaho.di.trans.steps.groupby.GroupByMeta;

/** One result of Group by, for the group at hand. */
abstract class Aggregate {
  /** The values in the form that {@link #add} wants. */
  Column prepare(Column values) throws KettleValueException {
    return values;
  }

  abstract void add(Column values, int from, int to) throws KettleValueException;

  /** Gives the result, and starts the next group. */
  abstract @Nullable Object finish() throws KettleValueException;

  static Aggregate of(
      int code,
      ValueMetaInterface subject,
      ValueMetaInterface result,
      String separator,
      boolean nullIsLeast)
      throws Refusal {
    switch (code) {
      case GroupByMeta.TYPE_GROUP_SUM:
      case GroupByMeta.TYPE_GROUP_AVERAGE:
        return new Sum(subject, result, code == GroupByMeta.TYPE_GROUP_AVERAGE);
      case GroupByMeta.TYPE_GROUP_COUNT_ANY:
        return new Count(null);
      case GroupByMeta.TYPE_GROUP_COUNT_ALL:
        return new Count(subject);
      case GroupByMeta.TYPE_GROUP_COUNT_DISTINCT:
        return new Distinct(subject);
      case GroupByMeta.TYPE_GROUP_CONCAT_COMMA:
      case GroupByMeta.TYPE_GROUP_CONCAT_STRING:
        return new Joined(subject, separator);
      case GroupByMeta.TYPE_GROUP_MIN:
      case GroupByMeta.TYPE_GROUP_MAX:
      case GroupByMeta.TYPE_GROUP_FIRST:
      case GroupByMeta.TYPE_GROUP_LAST:
      case GroupByMeta.TYPE_GROUP_FIRST_INCL_NULL:
      case GroupByMeta.TYPE_GROUP_LAST_INCL_NULL:
        return new Chosen(code, subject, result, nullIsLeast);
      default:
        throw new Refusal("it takes a percentile, a deviation or a running total");
    }
  }

  /** Integers and Numbers as cells, where all of them are plain. */
  private static Column numbers(ValueMetaInterface subject, Conversion toNormal, Column values)
      throws KettleValueException {
    Fixed.Kind kind = subject.isNumeric() ? Plain.kindOf(subject) : null;
    Fixed numbers = kind == null ? null : Fixed.of(toNormal.apply(values), kind);
    return numbers != null
        ? numbers
        : values instanceof Fixed ? new Boxed(values.toArray()) : values;
  }

  /** Adds in the order of the rows, so that it rounds as Kettle does. */
  private static final class Sum extends Aggregate {
    private final ValueMetaInterface subject;
    private final ValueMetaInterface result;
    private final ValueMetaInterface counter = new ValueMetaInteger("c");
    private final Conversion toNormal;
    private final boolean averages;
    private @Nullable Object total;
    private long count;

    Sum(ValueMetaInterface subject, ValueMetaInterface result, boolean averages) {
      this.subject = subject;
      this.result = result;
      this.averages = averages;
      toNormal = Conversion.toNormal(subject);
    }

    @Override
    Column prepare(Column values) throws KettleValueException {
      return numbers(subject, toNormal, values);
    }

    @Override
    void add(Column values, int from, int to) throws KettleValueException {
      if (values instanceof Fixed) {
        addCells((Fixed) values, from, to);
        return;
      }
      for (int row = from; row < to; row++) {
        Object value = values.get(row);
        if (!averages || !subject.isNull(value)) {
          total = ValueDataUtil.sum(result, total, subject, value);
          count++;
        }
      }
    }

    private void addCells(Fixed values, int from, int to) {
      boolean whole = values.kind == Fixed.Kind.INTEGER;
      long integer = total == null || !whole ? 0 : (Long) total;
      // Adding to a negative zero changes no number, not even its sign.
      double number = total == null || whole ? -0.0 : (Double) total;
      long before = count;
      for (int row = from; row < to; row++) {
        long cell = values.cells[row];
        if (cell != Packed.NULL) {
          integer += cell;
          number += whole ? 0 : Double.longBitsToDouble(cell);
          count++;
        }
      }
      if (count > before) {
        total = whole ? (Object) integer : (Object) number;
      }
    }

    @Override
    @Nullable Object finish() throws KettleValueException {
      Object value = averages ? ValueDataUtil.divide(result, total, counter, count) : total;
      total = null;
      count = 0;
      return value;
    }
  }

  /** Counts the values of a subject that are not null, or else the rows. */
  private static final class Count extends Aggregate {
    private final @Nullable ValueMetaInterface subject;
    private final @Nullable Conversion toNormal;
    private long count;

    Count(@Nullable ValueMetaInterface subject) {
      this.subject = subject;
      toNormal = subject == null ? null : Conversion.toNormal(subject);
    }

    @Override
    Column prepare(Column values) throws KettleValueException {
      return subject == null || toNormal == null ? values : numbers(subject, toNormal, values);
    }

    @Override
    void add(Column values, int from, int to) throws KettleValueException {
      count += to - from;
      for (int row = from; subject != null && row < to; row++) {
        if (values instanceof Fixed ? values.isNull(row) : subject.isNull(values.get(row))) {
          count--;
        }
      }
    }

    @Override
    Object finish() {
      long result = count;
      count = 0;
      return result;
    }
  }

  private static final class Distinct extends Aggregate {
    private final ValueMetaInterface subject;
    private final Set<Object> seen = new TreeSet<>();

    Distinct(ValueMetaInterface subject) {
      this.subject = subject;
    }

    @Override
    void add(Column values, int from, int to) throws KettleValueException {
      for (int row = from; row < to; row++) {
        Object value = values.get(row);
        if (!subject.isNull(value)) {
          seen.add(subject.convertToNormalStorageType(value));
        }
      }
    }

    @Override
    @Nullable Object finish() {
      long count = seen.size();
      seen.clear();
      return count == 0 ? null : (Object) count;
    }
  }

  private static final class Joined extends Aggregate {
    private final ValueMetaInterface subject;
    private final String separator;
    private StringBuilder text = new StringBuilder();

    Joined(ValueMetaInterface subject, String separator) {
      this.subject = subject;
      this.separator = separator;
    }

    @Override
    void add(Column values, int from, int to) throws KettleValueException {
      for (int row = from; row < to; row++) {
        if (!values.isNull(row)) {
          text.append(text.length() > 0 ? separator : "")
              .append(subject.getString(values.get(row)));
        }
      }
    }

    @Override
    Object finish() {
      String result = text.toString();
      text = new StringBuilder();
      return result;
    }
  }

  /** The value of one of the group's rows, starting with the first. */
  private static final class Chosen extends Aggregate {
    private final int code;
    private final Comparer comparer;
    private final int ascending;
    private final boolean nullIsLeast;
    private @Nullable Column column;
    private int chosen;

    Chosen(int code, ValueMetaInterface subject, ValueMetaInterface result, boolean nullIsLeast) {
      this.code = code;
      this.nullIsLeast = nullIsLeast;
      comparer = new Comparer(subject, result);
      ascending = subject.isSortedDescending() ? -1 : 1;
    }

    @Override
    void add(Column values, int from, int to) throws KettleValueException {
      for (int row = from; row < to; row++) {
        if (column == null || beats(values, row, column)) {
          column = values;
          chosen = row;
        }
      }
    }

    private boolean beats(Column values, int row, Column held) throws KettleValueException {
      switch (code) {
        case GroupByMeta.TYPE_GROUP_MIN:
          if (!nullIsLeast && (values.isNull(row) || held.isNull(chosen))) {
            return !values.isNull(row);
          }
          return ascending * comparer.compare(values, row, held, chosen) < 0;
        case GroupByMeta.TYPE_GROUP_MAX:
          return ascending * comparer.compare(values, row, held, chosen) > 0;
        case GroupByMeta.TYPE_GROUP_FIRST:
          return held.isNull(chosen) && !values.isNull(row);
        case GroupByMeta.TYPE_GROUP_LAST:
          return !values.isNull(row);
        default:
          return code == GroupByMeta.TYPE_GROUP_LAST_INCL_NULL;
      }
    }

    @Override
    @Nullable Object finish() {
      Object value = column == null ? null : column.get(chosen);
      column = null;
      return value;
    }
  }
}
