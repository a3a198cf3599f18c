package flowopt.plugin.runtime.jdbc.reads;

import flowopt.accelerator.Refusal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** What reading ahead needs of the step that it serves. */
public interface ReadingStep {
  /** Reads the lookup's results as the step does. */
  public interface Reader {
    /** The values of the current row. */
    Object[] read(ResultSet results) throws SQLException;

    /** The step is about to read an answer. */
    void beforeAnswer();
  }

  public boolean writes();

  /** Learns the lookup's columns from a statement that answers with one row of nulls. */
  Reader reader(PreparedStatement sample) throws Refusal;

  /** How many rows wait in the step's input. */
  public int waiting();

  /** Up to so many of those rows, which stay where they are. */
  List<Object[]> ahead(int most);

  /**
   * Sets the parameters that the step will probably look up for that row. A wrong guess only costs
   * time, since answers are found by the parameters that the step really sets.
   */
  boolean guess(Object[] row, PreparedStatement parameters);
}
