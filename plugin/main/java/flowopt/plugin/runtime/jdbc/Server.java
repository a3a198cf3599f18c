package flowopt.plugin.runtime.jdbc;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Query;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A database whose catalog tells enough to join with a table of keys, and to put writes off. */
abstract class Server extends Dialect {
  Server(Connection connection) {
    super(connection);
  }

  static String keyColumn(int index) {
    return "flowopt_" + index;
  }

  /** A query for the names of the user's functions that may have effects. */
  abstract String usersFunctions();

  @Override
  final void checkCalls(Query query) throws SQLException, Refusal {
    Set<String> called = query.possibleCalls();
    List<String> found = new ArrayList<>();
    if (!called.isEmpty()) {
      ask(
          usersFunctions(),
          Collections.emptyList(),
          0,
          rows -> {
            while (rows.next()) {
              found.add(rows.getString(1).toUpperCase(Locale.ROOT));
            }
          });
    }
    found.retainAll(called);
    if (!found.isEmpty()) {
      throw new Refusal("its SQL may call the database's own function " + found.get(0));
    }
  }

  /** A derived table with so many rows of a {@link #POSITION} and these {@link #keyColumn}s. */
  abstract String keyTable(int rows, List<String> cells);

  /** Why the writes of this statement cannot be sent in groups. */
  abstract Optional<String> obstacleToGroups(Target target);

  /**
   * Does what the writes would do one after another.
   *
   * @throws LateFailure for the first that fails
   * @return how many of them went in groups
   */
  abstract int send(List<Write> writes);

  /** Why one INSERT of many rows may store other values than one for each row does. */
  abstract Optional<String> obstacleToManyRows();

  /** Whether a failed INSERT of many rows has drawn the same generated keys as the rows would. */
  abstract boolean drawsKeysRowByRow();
}
