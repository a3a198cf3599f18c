package flowopt.plugin.runtime.jdbc.dialects;

import java.sql.Types;
import java.util.Arrays;
import java.util.List;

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
}
