package flowopt.plugin.steps.filter;

import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaAndData;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.row.value.ValueMetaInteger;
import org.pentaho.di.core.util.Utils;

/**
 * Compiles a condition that has no parts. Values are still read and compared by Kettle's own
 * metadata, and whatever is unusual is left to Kettle's evaluation whole, so that every version of
 * it gives its own answers and errors.
 */
final class Comparison {
  private final Condition condition;
  private final RowMetaInterface layout;
  private final int left;

  /** The field on the right, or -1 if there is none or a constant overrides it. */
  private final int right;

  private final @Nullable ValueMetaAndData constant;

  /** Takes the condition over, since Kettle's evaluation writes to it. */
  Comparison(Condition condition, RowMetaInterface layout) {
    this.condition = condition;
    this.layout = layout;
    constant = condition.getRightExact();
    left = indexOf(condition.getLeftValuename());
    right = hasConstant() ? -1 : indexOf(condition.getRightValuename());
  }

  private int indexOf(@Nullable String field) {
    return Utils.isEmpty(field) ? -1 : layout.indexOfValue(field);
  }

  private boolean hasConstant() {
    return constant != null && constant.getValueData() != null;
  }

  RowTest compile() {
    RowTest plain;
    try {
      plain = left < 0 ? null : compilePlain(layout.getValueMeta(left));
    } catch (KettleValueException | RuntimeException e) {
      // A bad constant or pattern must fail only on the rows on which Kettle would get to it.
      plain = null;
    }
    if (plain == null) {
      return row -> condition.evaluate(layout, row);
    }
    RowTest test = plain;
    return condition.isNegated() ? row -> !test.test(row) : test;
  }

  private @Nullable RowTest compilePlain(ValueMetaInterface field) throws KettleValueException {
    switch (condition.getFunction()) {
      case Condition.FUNC_NULL:
        return row -> field.isNull(row[left]);
      case Condition.FUNC_NOT_NULL:
        return row -> !field.isNull(row[left]);
      case Condition.FUNC_EQUAL:
        return comparing(field, sign -> sign == 0);
      case Condition.FUNC_NOT_EQUAL:
        return comparing(field, sign -> sign != 0);
      case Condition.FUNC_LARGER:
        return comparing(field, sign -> sign > 0);
      case Condition.FUNC_LARGER_EQUAL:
        return comparing(field, sign -> sign >= 0);
      case Condition.FUNC_SMALLER:
        return mindingNull(field, comparing(field, sign -> sign < 0));
      case Condition.FUNC_SMALLER_EQUAL:
        return mindingNull(field, comparing(field, sign -> sign <= 0));
      default:
        return right >= 0 ? matchingField(field) : matchingConstant(field);
    }
  }

  private @Nullable RowTest comparing(ValueMetaInterface field, IntPredicate accepts) {
    if (right >= 0) {
      ValueMetaInterface other = layout.getValueMeta(right);
      return row -> accepts.test(field.compare(row[left], other, row[right]));
    }
    if (constant == null) {
      return null;
    }
    LazyField lazy = LazyField.of(field).orElse(null);
    Object compared = lazy == null ? null : lazy.asCompared(constant).orElse(null);
    if (lazy != null && compared != null) {
      return row -> accepts.test(lazy.converted.compare(lazy.read(row[left]), compared));
    }
    ValueMetaInterface other = constant.getValueMeta();
    Object value = constant.getValueData();
    return row -> accepts.test(field.compare(row[left], other, value));
  }

  private @Nullable RowTest mindingNull(ValueMetaInterface field, @Nullable RowTest test) {
    return test == null || nullCanBeSmaller()
        ? test
        : row -> !field.isNull(row[left]) && test.test(row);
  }

  /** That depends on Kettle's version and on a system property, so ask it. */
  private boolean nullCanBeSmaller() {
    ValueMetaInterface field = new ValueMetaInteger("n");
    RowMetaInterface row = new RowMeta();
    row.addValueMeta(field);
    return new Condition("n", condition.getFunction(), null, new ValueMetaAndData(field, 1L))
        .evaluate(row, new Object[1]);
  }

  /**
   * Kettle's ENDS WITH says no to a null suffix until it has seen another, and fails from then on.
   * That would depend on the rows that other conditions let through, so here it always says no.
   */
  private @Nullable RowTest matchingField(ValueMetaInterface field) {
    if (condition.getFunction() != Condition.FUNC_ENDS_WITH) {
      return null;
    }
    ValueMetaInterface other = layout.getValueMeta(right);
    return row -> {
      String text = field.getCompatibleString(row[left]);
      if (Utils.isEmpty(text) || row[right] == null) {
        return false;
      }
      String suffix = other.getCompatibleString(row[right]);
      return suffix != null && text.endsWith(suffix);
    };
  }

  private @Nullable RowTest matchingConstant(ValueMetaInterface field) throws KettleValueException {
    if (constant == null || !hasConstant()) {
      return null;
    }
    String text = constant.getValueMeta().getCompatibleString(constant.getValueData());
    switch (condition.getFunction()) {
      case Condition.FUNC_REGEXP:
        return matchingPattern(field, text);
      case Condition.FUNC_LIKE:
        return matchingPattern(field, text.replace("%", ".*").replace("?", "."));
      case Condition.FUNC_CONTAINS:
        return onText(field, value -> value.contains(text));
      case Condition.FUNC_STARTS_WITH:
        return onText(field, value -> value.startsWith(text));
      case Condition.FUNC_ENDS_WITH:
        return onText(field, value -> !value.isEmpty() && value.endsWith(text));
      case Condition.FUNC_IN_LIST:
        return onText(field, items(constant)::contains);
      default:
        return null;
    }
  }

  private RowTest matchingPattern(ValueMetaInterface field, String pattern) {
    Predicate<String> matches = SimplePattern.compile(pattern);
    LazyField lazy = LazyField.of(field).orElse(null);
    ValueMetaInterface meta = lazy == null ? field : lazy.converted;
    return row -> {
      Object value = lazy == null ? row[left] : lazy.read(row[left]);
      return !meta.isNull(value) && matches.test(meta.getCompatibleString(value));
    };
  }

  private RowTest onText(ValueMetaInterface field, Predicate<String> accepts) {
    return row -> {
      String value = field.getCompatibleString(row[left]);
      return value != null && accepts.test(value);
    };
  }

  private static Set<String> items(ValueMetaAndData constant) throws KettleValueException {
    String list = constant.getValueMeta().getString(constant.getValueData());
    Set<String> items = new HashSet<>();
    for (String item : Const.splitString(list, ';', true)) {
      items.add(item.replace("\\", ""));
    }
    return items;
  }
}
