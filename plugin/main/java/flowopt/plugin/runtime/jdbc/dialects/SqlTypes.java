package flowopt.plugin.runtime.jdbc.dialects;

import flowopt.plugin.runtime.jdbc.calls.Parameter;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types of result columns that drivers read in the same way, whatever the query. */
public final class SqlTypes {
  private static final List<Integer> TEXTS =
      Arrays.asList(Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR);
  private static final List<Integer> BINARIES =
      Arrays.asList(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY);
  private static final List<Integer> FLAGS = Arrays.asList(Types.BIT, Types.BOOLEAN, Types.TINYINT);
  private static final List<Integer> SCALARS =
      Arrays.asList(
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.DECIMAL,
          Types.NUMERIC,
          Types.REAL,
          Types.FLOAT,
          Types.DOUBLE,
          Types.DATE,
          Types.TIMESTAMP);

  private SqlTypes() {}

  static boolean isCommon(int type) {
    return TEXTS.contains(type)
        || BINARIES.contains(type)
        || FLAGS.contains(type)
        || SCALARS.contains(type);
  }

  public static boolean hasFixedSize(int type) {
    return SCALARS.contains(type) || FLAGS.contains(type);
  }

  /** A join or a union may widen a column's type within its family. */
  public static boolean areAlike(int one, int other) {
    List<Integer> both = Arrays.asList(one, other);
    return one == other
        || TEXTS.containsAll(both)
        || BINARIES.containsAll(both)
        || FLAGS.containsAll(both);
  }

  /** Whether a column of this type and the value are both texts, numbers, times or the like. */
  static boolean comparesAsItIs(Parameter value, int type) {
    Parameter.Kind kind = kindOf(type);
    switch (value.kind) {
      case NULL:
        return kind != null && kind == kindOf((Integer) value.content);
      case LONG:
      case DOUBLE:
        return kind == Parameter.Kind.DECIMAL;
      case STREAM:
        return kind == Parameter.Kind.TEXT;
      case DATE:
        return kind == Parameter.Kind.TIMESTAMP;
      default:
        return kind == value.kind;
    }
  }

  private static Parameter.@Nullable Kind kindOf(int type) {
    switch (type) {
      case Types.TINYINT:
      case Types.SMALLINT:
      case Types.INTEGER:
      case Types.BIGINT:
      case Types.NUMERIC:
      case Types.DECIMAL:
      case Types.REAL:
      case Types.FLOAT:
      case Types.DOUBLE:
        return Parameter.Kind.DECIMAL;
      case Types.CHAR:
      case Types.VARCHAR:
      case Types.NCHAR:
      case Types.NVARCHAR:
        return Parameter.Kind.TEXT;
      case Types.DATE:
      case Types.TIMESTAMP:
        return Parameter.Kind.TIMESTAMP;
      case Types.BOOLEAN:
        return Parameter.Kind.BOOLEAN;
      default:
        return null;
    }
  }
}
