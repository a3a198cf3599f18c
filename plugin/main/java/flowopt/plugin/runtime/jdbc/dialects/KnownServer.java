package flowopt.plugin.runtime.jdbc.dialects;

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
public abstract class KnownServer extends Dialect {
  KnownServer(Connection connection) {
    super(connection);
  }

  public static String keyColumn(int index) {
    return "flowopt_" + index;
  }

  /** A query for the names of the user's functions that may have effects. */
  abstract String usersFunctions();

  @Override
  public final void checkCalls(Query query) throws SQLException, Refusal {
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
  public abstract String keyTable(int rows, List<String> cells);

  /** Why one INSERT of many rows may store other values than one for each row does. */
  public abstract Optional<String> obstacleToMultiRow();

  /** Whether a failed INSERT of many rows has drawn the same generated keys as the rows would. */
  public abstract boolean drawsKeysRowByRow();

  /** True only if it is certain, without a request, that no transaction is open. */
  public boolean isBetweenTransactions() {
    return false;
  }
}
