package flowopt.plugin.runtime.values;

import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.batch.Packed;
import flowopt.plugin.runtime.batch.Text;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.ValueMetaInterface;

/** Compares values as one of Kettle's fields does, with its direction. */
public final class Comparer {
  private static final int UNKNOWN = Integer.MIN_VALUE;

  private final ValueMetaInterface field;
  private final @Nullable ValueMetaInterface other;
  private final Fixed.@Nullable Kind kind;
  private final boolean strings;
  private final boolean lazyStrings;
  private final boolean trims;
  private final boolean ignoresCase;
  private final int sign;

  /** The other describes the second value, if that is of another field. */
  public Comparer(ValueMetaInterface field, @Nullable ValueMetaInterface other) {
    this.field = field;
    this.other = other;
    boolean simple =
        Plain.comparesSimply(field)
            && (other == null
                || (other.getType() == field.getType()
                    && other.getStorageType() == field.getStorageType()));
    kind = simple && field.isStorageNormal() ? Plain.kindOf(field) : null;
    strings = simple && field.isString() && field.isStorageNormal();
    lazyStrings = simple && field.isString() && !strings && Plain.storesAscii(field);
    trims = lazyStrings || Plain.trims(field);
    ignoresCase = field.isCaseInsensitive();
    sign = field.isSortedDescending() ? -1 : 1;
  }

  public int compare(Column left, int leftRow, Column right, int rightRow)
      throws KettleValueException {
    if (left instanceof Fixed && right instanceof Fixed) {
      Fixed one = (Fixed) left;
      Fixed two = (Fixed) right;
      long a = one.cells[leftRow];
      long b = two.cells[rightRow];
      if (one.kind == kind && two.kind == kind && a != Packed.NULL && b != Packed.NULL) {
        return sign * one.kind.compare(a, b);
      }
    } else if (left instanceof Text && right instanceof Text) {
      int order = compare((Text) left, leftRow, (Text) right, rightRow);
      if (order != UNKNOWN) {
        return sign * order;
      }
    }
    return compare(left.get(leftRow), right.get(rightRow));
  }

  @SuppressWarnings("ReferenceEquality") // Values from a lookup are often the same object.
  private int compare(@Nullable Object one, @Nullable Object two) throws KettleValueException {
    if (strings && one == two) {
      return 0;
    }
    return other == null ? field.compare(one, two) : field.compare(one, other, two);
  }

  /** Sure where the first difference lies in ASCII characters. */
  private int compare(Text one, int leftRow, Text two, int rightRow) {
    long a = one.cells[leftRow];
    long b = two.cells[rightRow];
    if (!(one.charset == null ? lazyStrings : strings)
        || !Objects.equals(one.charset, two.charset)
        || a == Packed.NULL
        || b == Packed.NULL) {
      return UNKNOWN;
    }
    byte[] x = one.page(a);
    byte[] y = two.page(b);
    int i = Text.start(a);
    int j = Text.start(b);
    int longer = Text.length(a) - Text.length(b);
    int shared = Math.min(Text.length(a), Text.length(b));
    if (shared == 0
        || (trims
            && !(Plain.hasFirmEnds(x, i, Text.length(a))
                && Plain.hasFirmEnds(y, j, Text.length(b))))) {
      return UNKNOWN;
    }
    for (int end = i + shared; i < end; i++, j++) {
      if (x[i] != y[j]) {
        if (x[i] < 0 || y[j] < 0) {
          return UNKNOWN;
        }
        int difference = ignoresCase ? lower(x[i]) - lower(y[j]) : x[i] - y[j];
        if (difference != 0) {
          return difference;
        }
      }
    }
    return longer != 0 && (longer > 0 ? x[i] : y[j]) < 0 ? UNKNOWN : longer;
  }

  public static int lower(byte ascii) {
    return ascii >= 'A' && ascii <= 'Z' ? ascii + ('a' - 'A') : ascii;
  }
}
