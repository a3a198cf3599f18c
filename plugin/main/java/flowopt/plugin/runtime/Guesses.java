package flowopt.plugin.runtime;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.StepKind;
import java.sql.PreparedStatement;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import org.apache.commons.lang.time.DateUtils;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.database.Database;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.trans.step.BaseStep;

/** What each kind of step will look up for a row. It is asked only after the step's first row. */
final class Guesses {
  /** The parameters for a row. */
  interface Guess {
    Object[] of(RowMetaInterface layout, Object[] row) throws KettleException;
  }

  private final BaseStep step;
  private final Database database;
  private final Part<int[]> keys;
  private final Part<RowMetaInterface> parameters;
  private final Guess guess;
  private final List<String> timeless = timelessFormats();

  Guesses(StepKind kind, BaseStep step, Object data, Database database) throws Refusal {
    this.database = database;
    this.step = step;
    keys = new Part<>(data, "keynrs", int[].class);
    boolean updates = kind == StepKind.INSERT_UPDATE || kind == StepKind.UPDATE;
    String name =
        updates
            ? "lookupParameterRowMeta"
            : kind == StepKind.LOOKUP ? "lookupMeta" : "lookupRowMeta";
    parameters = new Part<>(data, name, RowMetaInterface.class);
    if (updates || kind == StepKind.LOOKUP) {
      guess = pairs(new Part<>(data, "keynrs2", int[].class), !updates);
    } else if (kind == StepKind.DIMENSION) {
      guess = dimension(new Part<>(data, "datefieldnr", Integer.class));
    } else if (kind == StepKind.COMBINATION) {
      guess = combination(new Part<>(data, "hashRowMeta", RowMetaInterface.class));
    } else {
      guess = (layout, row) -> keysOf(row);
    }
  }

  /** False for a row that the step itself will fail on. */
  boolean set(Object[] row, PreparedStatement statement) {
    try {
      database.setValues(parameters.get(), guess.of(step.getInputRowMeta(), row), statement);
      return true;
    } catch (KettleException | RuntimeException e) {
      return false;
    }
  }

  private Object[] keysOf(Object[] row) {
    return Arrays.stream(keys.get()).mapToObj(index -> row[index]).toArray();
  }

  /** Each condition has up to two fields. Database lookup converts them to their column's type. */
  private Guess pairs(Part<int[]> secondKeys, boolean converts) {
    return (layout, row) -> {
      RowMetaInterface wanted = parameters.get();
      int[][] fields = {keys.get(), secondKeys.get()};
      Object[] values = new Object[wanted.size()];
      int next = 0;
      for (int i = 0; i < 2 * fields[0].length; i++) {
        int field = fields[i % 2][i / 2];
        if (field >= 0) {
          values[next] =
              converts
                  ? converted(
                      layout.getValueMeta(field), row[field], wanted.getValueMeta(next), i % 2 == 0)
                  : row[field];
          next++;
        }
      }
      return values;
    };
  }

  private Object converted(
      ValueMetaInterface from, Object value, ValueMetaInterface to, boolean first)
      throws KettleException {
    Object result =
        from.getType() != to.getType() || from.isStorageBinaryString()
            ? to.convertData(from, value)
            : value;
    return first
            && result instanceof Date
            && from.getType() == ValueMetaInterface.TYPE_DATE
            && timeless.contains(from.getConversionMask())
        ? DateUtils.truncate((Date) result, Calendar.DATE)
        : result;
  }

  /** From version 9 on, Database lookup drops the time of a date that has one of these formats. */
  private static List<String> timelessFormats() {
    try {
      return Arrays.asList((String[]) Const.class.getMethod("getTimelessDateFormats").invoke(null));
    } catch (ReflectiveOperationException e) {
      return Collections.emptyList();
    }
  }

  private Guess dimension(Part<Integer> dateField) {
    return (layout, row) -> {
      int[] fields = keys.get();
      Object[] values = new Object[fields.length + 2];
      for (int i = 0; i < fields.length; i++) {
        ValueMetaInterface field = layout.getValueMeta(fields[i]);
        Object value = row[fields[i]];
        values[i] = field.isStorageBinaryString() ? field.convertToNormalStorageType(value) : value;
      }
      int date = dateField.get();
      Arrays.fill(
          values,
          fields.length,
          values.length,
          date < 0 ? step.getTrans().getCurrentDate() : layout.getDate(row, date));
      return values;
    };
  }

  /**
   * The hash code, if the step uses one, and then each key and what stands for it in a test for
   * null.
   */
  @SuppressWarnings("deprecation") // It is the hash code that the step stores.
  private Guess combination(Part<RowMetaInterface> hashed) {
    return (layout, row) -> {
      Object[] own = keysOf(row);
      Object[] values = new Object[parameters.get().size()];
      int first = values.length - 2 * own.length;
      if (first > 0) {
        values[0] = (long) hashed.get().oldXORHashCode(own);
      }
      boolean marks = database.getDatabaseMeta().requiresCastToVariousForIsNull();
      for (int i = 0; i < own.length; i++) {
        ValueMetaInterface key = hashed.get().getValueMeta(i);
        values[first + 2 * i] = own[i];
        values[first + 2 * i + 1] =
            marks && key.isString() && !key.isNull(own[i]) ? "NotNull" : own[i];
      }
      return values;
    };
  }
}
