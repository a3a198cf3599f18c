package flowopt.plugin.runtime.jdbc.reads;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Lookup;
import flowopt.plugin.runtime.jdbc.calls.Parameter;
import flowopt.plugin.runtime.jdbc.calls.Proxies;
import flowopt.plugin.runtime.jdbc.dialects.Dialect;
import flowopt.plugin.runtime.jdbc.dialects.SqlTypes;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The columns of the step's own query, and the memory that their rows take. */
public final class ResultColumns {
  /** A column that can hold more characters or bytes than this is wide. */
  private static final int WIDE = 1024;

  /** What the wide columns of one row may hold together, in a join. */
  static final int WIDE_BYTES = 6000;

  /** For the answers of one request, and again for those of one window. */
  static final long BUDGET_BYTES = 16 << 20;

  private static final int BYTES_PER_VALUE = 48;
  private static final Object[] UNREADABLE = {};

  /** The step's own limit, or 0. */
  final int maxRows;

  private final ResultSetMetaData columns;
  private final ReadingStep.Reader reader;
  private final List<String> names = new ArrayList<>();
  private final int[] types;
  private final boolean[] wide;
  private long rowBytes = BYTES_PER_VALUE;
  private long bytesRead;

  public ResultColumns(ResultSetMetaData columns, int maxRows, Dialect dialect, ReadingStep step)
      throws SQLException, Refusal {
    this.columns = columns;
    this.maxRows = maxRows;
    types = new int[columns.getColumnCount()];
    wide = new boolean[types.length];
    String quote = dialect.connection.getMetaData().getIdentifierQuoteString();
    for (int i = 0; i < types.length; i++) {
      types[i] = columns.getColumnType(i + 1);
      String typeName = columns.getColumnTypeName(i + 1);
      if (!dialect.readsAlike(types[i], typeName)) {
        throw new Refusal("it reads a column of the type " + typeName);
      }
      names.add(quote + columns.getColumnName(i + 1).replace(quote, quote + quote) + quote);
      int size = columns.getColumnDisplaySize(i + 1);
      boolean sized = !SqlTypes.hasFixedSize(types[i]) && !typeName.equals("uuid");
      wide[i] = sized && (size <= 0 || size > WIDE);
      rowBytes += BYTES_PER_VALUE + (sized && !wide[i] ? (long) Character.BYTES * size : 0);
    }
    rowBytes += hasWideColumn() ? Character.BYTES * WIDE_BYTES : 0;
    List<Object[]> nulls = Collections.singletonList(new Object[types.length]);
    reader =
        step.reader(
            Proxies.of(
                PreparedStatement.class, (method, arguments) -> StoredResult.of(columns, nulls)));
  }

  /** What the lookup selects, with a star spelt out. */
  List<String> columnsOf(Lookup lookup) {
    return lookup.columns().isEmpty() ? names : lookup.columns();
  }

  boolean isWide(int column) {
    return wide[column];
  }

  boolean hasWideColumn() {
    return IntStream.range(0, wide.length).anyMatch(this::isWide);
  }

  /** How many rows one request may bring. */
  int mostRows() {
    return (int) Math.max(2, BUDGET_BYTES / rowBytes);
  }

  /** Of all rows so far. */
  long bytesRead() {
    return bytesRead;
  }

  /** Sends a query whose last column is the position of a key, and sorts its rows by that. */
  List<List<Object[]>> ask(Dialect dialect, String sql, List<Parameter> values, int limit, int keys)
      throws SQLException {
    List<List<Object[]>> found = new ArrayList<>();
    for (int i = 0; i < keys; i++) {
      found.add(new ArrayList<>(1));
    }
    dialect.askForKeys(
        sql,
        values,
        limit,
        results -> {
          checkTypes(results.getMetaData());
          while (results.next()) {
            int position = results.getInt(types.length + 1);
            found
                .get(position < 0 ? -1 - position : position)
                .add(position < 0 ? UNREADABLE : read(results));
          }
        });
    return found;
  }

  private void checkTypes(ResultSetMetaData given) throws SQLException {
    boolean alike = given.getColumnCount() == types.length + 1;
    for (int i = 0; alike && i < types.length; i++) {
      alike = SqlTypes.areAlike(types[i], given.getColumnType(i + 1));
    }
    if (!alike) {
      throw new SQLException("The columns have other types.", "42804");
    }
  }

  Object[] read(ResultSet results) {
    try {
      Object[] row = reader.read(results);
      for (Object value : row) {
        bytesRead +=
            BYTES_PER_VALUE
                + (value instanceof String
                    ? (long) Character.BYTES * ((String) value).length()
                    : value instanceof byte[] ? ((byte[]) value).length : 0);
      }
      return row;
    } catch (SQLException e) {
      return UNREADABLE;
    }
  }

  /** A value that the driver cannot read must fail in the step's own query. */
  public void answer(LookupKey key, List<Object[]> rows) {
    if (rows.contains(UNREADABLE)) {
      key.stockOnly = true;
    } else {
      key.rows = maxRows > 0 && rows.size() > maxRows ? rows.subList(0, maxRows) : rows;
    }
  }

  ResultSet resultOf(List<Object[]> rows) {
    reader.beforeAnswer();
    return StoredResult.of(columns, rows);
  }
}
