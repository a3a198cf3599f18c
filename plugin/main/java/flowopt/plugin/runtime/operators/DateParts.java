package flowopt.plugin.runtime.operators;

import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.batch.Packed;
import flowopt.plugin.runtime.values.Conversion;
import flowopt.plugin.runtime.values.Plain;
import flowopt.plugin.runtime.values.Zone;
import java.util.Arrays;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueMetaInterface;

/** A function of a date that is the same throughout a local day or hour. Kettle is asked once. */
final class DateParts implements Formula.Kernel {
  private static final int PERIODS = 1 << 14;

  private final ValueMetaInterface type;
  private final long millis;
  private final Fixed.Kind kind;
  private final Formula.Exact function;
  private final Zone zone = new Zone(TimeZone.getDefault());
  private final long[] periods = new long[PERIODS];
  private final long[] results = new long[PERIODS];

  private DateParts(ValueMetaInterface type, long millis, Fixed.Kind kind, Formula.Exact function) {
    this.type = type;
    this.millis = millis;
    this.kind = kind;
    this.function = function;
    Arrays.fill(periods, Packed.NULL);
  }

  /** Null unless the field's zone is the default one: Kettle's functions use one or the other. */
  static @Nullable DateParts of(
      ValueMetaInterface type, long millis, Fixed.Kind kind, Formula.Exact function) {
    return Plain.kindOf(type) == Fixed.Kind.DATE
            && TimeZone.getDefault().equals(type.getDateFormatTimeZone())
        ? new DateParts(type, millis, kind, function)
        : null;
  }

  @Override
  public Column of(Column dates, Column unused) throws KettleValueException {
    Fixed instants = Fixed.toRead(dates, Fixed.Kind.DATE);
    if (instants == null) {
      return Conversion.each(dates, date -> function.of(type, date, type, date));
    }
    long[] cells = new long[instants.size()];
    for (int row = 0; row < cells.length; row++) {
      long local = zone.toLocal(instants.cells[row]);
      if (local == Packed.NULL) {
        cells[row] = ask(instants.get(row));
        continue;
      }
      long period = Math.floorDiv(local, millis);
      int slot = (int) period & (PERIODS - 1);
      if (periods[slot] != period) {
        results[slot] = ask(instants.get(row));
        periods[slot] = period;
      }
      cells[row] = results[slot];
    }
    return new Fixed(kind, cells);
  }

  private long ask(@Nullable Object date) throws KettleValueException {
    Object result = function.of(type, date, type, date);
    long cell = kind.cellOf(result);
    if (cell == Packed.NULL && result != null) {
      throw new KettleValueException("The result is not plain.");
    }
    return cell;
  }
}
