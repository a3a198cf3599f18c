package flowopt.plugin.runtime.jdbc.reads;

import java.sql.SQLException;
import java.util.List;

/** A way to get the answers for many keys in one request. */
interface Fetch {
  /** Answers those that it is sure of. False if the rows were too many to hold. */
  boolean answer(List<LookupKey> keys) throws SQLException;
}
