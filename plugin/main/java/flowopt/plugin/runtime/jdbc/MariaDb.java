package flowopt.plugin.runtime.jdbc;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Query;
import flowopt.accelerator.sql.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MariaDB, through its own driver or MySQL's. */
final class MariaDb extends Server {
  /** From 10.3 on, it has all that is used here. */
  private static final Pattern VERSION =
      Pattern.compile("(5\\.5\\.5-)?(10\\.([3-9]|\\d\\d)|1[1-9]\\.\\d+)\\.\\d+.*-MariaDB.*");

  private static final Pattern ODD_MODE =
      Pattern.compile("ORACLE|MSSQL|EMPTY_STRING_IS_NULL|PAD_CHAR_TO_FULL_LENGTH");

  /** A user variable outlives an error, and so tells how far a block came. */
  private static final String PROGRESS = "@flowopt_sent";

  /** No two blocks share a number, not even on a pooled connection. */
  private static final AtomicLong NUMBERS = new AtomicLong(1);

  private String mode = "";
  private long packetBytes;
  private boolean timesOut;
  private boolean plainCharset;

  MariaDb(Connection connection) throws SQLException, Refusal {
    super(connection);
    ask(
        "SELECT @@sql_mode, @@max_allowed_packet, @@max_statement_time > 0, @@character_set_connection",
        Collections.emptyList(),
        0,
        row -> {
          row.next();
          mode = row.getString(1);
          packetBytes = row.getLong(2);
          timesOut = row.getBoolean(3);
          plainCharset = row.getString(4).matches("utf8.*|latin1");
        });
    Matcher odd = ODD_MODE.matcher(mode);
    if (odd.find()) {
      throw new Refusal("the server runs in the SQL mode " + odd.group());
    }
    if (!plainCharset) {
      throw new Refusal("the connection's character set is neither UTF-8 nor latin1");
    }
  }

  static boolean isGenuine(DatabaseMetaData about) throws SQLException {
    return VERSION.matcher(about.getDatabaseProductVersion()).matches();
  }

  @Override
  Table describe(TableName name) throws SQLException, Refusal {
    return MariaDbCatalog.describe(this, name);
  }

  @Override
  String usersFunctions() {
    return "SELECT ROUTINE_NAME FROM information_schema.ROUTINES WHERE ROUTINE_SCHEMA = DATABASE() AND ROUTINE_TYPE = 'FUNCTION'";
  }

  /**
   * A branch keeps its ORDER BY only with a LIMIT. The driver's limit is a LIMIT to the server too.
   */
  @Override
  Fetch repeated(Query query, Shape shape) {
    int maxRows = shape.maxRows;
    String limit =
        query.isLimited() || (maxRows == 0 && !query.isOrdered())
            ? ""
            : " LIMIT " + (maxRows > 0 ? maxRows : Integer.MAX_VALUE);
    return new Union(
        this, shape, n -> "(" + query.textWith(n + " AS " + POSITION) + limit + ")", true);
  }

  @Override
  boolean readsAlike(int type, String typeName) {
    return Shape.isCommon(type) && !typeName.matches("YEAR|GEOMETRY");
  }

  /** The server cuts a connection that sends more than it allows. */
  @Override
  long requestBytes() {
    return Math.min(MOST_REQUEST_BYTES, packetBytes / 2);
  }

  /** VALUES would be shorter, but loses its parameters in a statement that the server prepares. */
  @Override
  String keyTable(int rows, List<String> cells) {
    StringBuilder sql = new StringBuilder("(SELECT 0 AS " + POSITION);
    for (int i = 0; i < cells.size(); i++) {
      sql.append(',').append(cells.get(i)).append(" AS ").append(keyColumn(i));
    }
    String rest = "," + String.join(",", cells);
    for (int row = 1; row < rows; row++) {
      sql.append(" UNION ALL SELECT ").append(row).append(rest);
    }
    return sql.append(") flowopt_k").toString();
  }

  @Override
  Optional<String> obstacleToGroups(Target target) {
    return timesOut
        ? Optional.of("max_statement_time would count a whole group of writes")
        : Optional.empty();
  }

  /** A block runs its statements in order and ends at the first error, keeping those before it. */
  @Override
  int send(List<Write> writes) {
    long first = NUMBERS.getAndAdd(writes.size() + 1L);
    StringBuilder sql = new StringBuilder("BEGIN NOT ATOMIC ");
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < writes.size(); i++) {
      sql.append("SET " + PROGRESS + "=").append(first + i).append(';');
      sql.append(writes.get(i).target.change.text()).append(';');
      values.addAll(writes.get(i).values);
    }
    roundTrips++;
    try (PreparedStatement block = connection.prepareStatement(sql.append("END").toString())) {
      Value.bind(values, block);
      block.execute();
      return writes.size();
    } catch (SQLException e) {
      long begun = progress(writes.get(0), e) - first;
      if (begun >= 0 && begun < writes.size()) {
        throw new LateFailure(writes.get((int) begun), e);
      }
      Write.oneByOne(writes);
      return 0;
    }
  }

  private long progress(Write first, SQLException failure) {
    AtomicLong progress = new AtomicLong();
    try {
      if (String.valueOf(failure.getSQLState()).startsWith("08")) {
        throw failure;
      }
      ask(
          "SELECT " + PROGRESS,
          Collections.emptyList(),
          0,
          row -> progress.set(row.next() ? row.getLong(1) : 0));
      return progress.get();
    } catch (SQLException e) {
      // The transaction is lost, which stock Kettle could have met at the first of these writes.
      throw new LateFailure(first, failure);
    }
  }

  @Override
  Optional<String> obstacleToManyRows() {
    return mode.contains("STRICT_")
        ? Optional.empty()
        : Optional.of(
            "the server is not in a strict SQL mode, and would let a bad row pass among others");
  }

  @Override
  boolean drawsKeysRowByRow() {
    return false;
  }
}
