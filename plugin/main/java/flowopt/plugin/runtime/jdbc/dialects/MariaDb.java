package flowopt.plugin.runtime.jdbc.dialects;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.TableName;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MariaDB, through its own driver or MySQL's. */
public final class MariaDb extends KnownServer {
  /** From 10.3 on, it has all that is used here. */
  private static final Pattern VERSION =
      Pattern.compile("(5\\.5\\.5-)?(10\\.([3-9]|\\d\\d)|1[1-9]\\.\\d+)\\.\\d+.*-MariaDB.*");

  private static final Pattern ODD_MODE =
      Pattern.compile("ORACLE|MSSQL|EMPTY_STRING_IS_NULL|PAD_CHAR_TO_FULL_LENGTH");

  /**
   * The manual asks for the privilege TRIGGER to see a trigger. These versions were seen to show it
   * to any account that may write the table.
   */
  private static final Pattern SHOWS_TRIGGERS =
      Pattern.compile("(5\\.5\\.5-)?10\\.11\\.(19|[2-9]\\d)\\b.*");

  public static final String TWO_PROTOCOLS =
      "the driver prepares the step's statements on the server, but not the accelerator's; see useServerPrepStmts";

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

  @Override
  public boolean readsAlike(int type, String typeName) {
    return SqlTypes.isCommon(type) && !typeName.matches("YEAR|GEOMETRY");
  }

  /** The server cuts a connection that sends more than it allows. */
  @Override
  public long requestBytes() {
    return Math.min(MOST_REQUEST_BYTES, packetBytes / 2);
  }

  /** VALUES would be shorter, but loses its parameters in a statement that the server prepares. */
  @Override
  public String keyTable(int rows, List<String> cells) {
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

  /**
   * Whether the driver sends a statement of this form, which selects its one parameter, by the same
   * protocol as a plain SELECT. The two differ in how a float is read and how a double is rounded.
   */
  public boolean preparesAlike(String statement) throws SQLException {
    return !isPreparedOnServer("SELECT ?") || isPreparedOnServer(statement);
  }

  /** Written into the text, a half is a decimal. */
  private boolean isPreparedOnServer(String statement) throws SQLException {
    roundTrips++;
    try (PreparedStatement probe = connection.prepareStatement(statement)) {
      probe.setDouble(1, 0.5);
      return probe.execute() && probe.getResultSet().getMetaData().getColumnType(1) == Types.DOUBLE;
    }
  }

  boolean showsTriggersToWriters() throws SQLException {
    return SHOWS_TRIGGERS.matcher(connection.getMetaData().getDatabaseProductVersion()).matches();
  }

  /** Whether max_statement_time is set. */
  public boolean timesOut() {
    return timesOut;
  }

  @Override
  public Optional<String> obstacleToMultiRow() {
    return mode.contains("STRICT_")
        ? Optional.empty()
        : Optional.of(
            "the server is not in a strict SQL mode, and would let a bad row pass among others");
  }

  @Override
  public boolean drawsKeysRowByRow() {
    return false;
  }
}
