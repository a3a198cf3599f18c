package flowopt.plugin.runtime.jdbc;

import flowopt.accelerator.Refusal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** What a {@link Session} needs of the step that it serves. */
public interface Host {
  /** Reads the lookup's results as the step does. */
  interface Reader {
    /** The values of the current row. */
    Object[] read(ResultSet results) throws SQLException;

    /** The step is about to read an answer. */
    void beforeAnswer();
  }

  boolean writes();

  boolean isLookup(PreparedStatement statement);

  /** Learns the lookup's columns from a statement that answers with one row of nulls. */
  Reader reader(PreparedStatement sample) throws Refusal;

  /** How many rows wait in the step's input. */
  int waiting();

  /** Up to so many of those rows, which stay where they are. */
  List<Object[]> ahead(int most);

  /**
   * Sets the parameters that the step will probably look up for that row. A wrong guess only costs
   * time, since answers are found by the parameters that the step really sets.
   */
  boolean guess(Object[] row, PreparedStatement parameters);

  /** Why the step's writes cannot wait for each other. */
  Optional<String> obstacleToWaiting();

  /** Whether the current row could wait for more rows. */
  boolean canHoldRow();

  /** A write is put off. Returns the step's state, for a {@link LateFailure} of that write. */
  Object putOff();

  /** All writes that were put off have succeeded. */
  void sent();
}
