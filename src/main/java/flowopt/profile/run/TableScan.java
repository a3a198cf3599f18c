package flowopt.profile.run;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The database's plan for a step's key reads a whole table. Names are as the step's SQL spells
 * them. Its fields are stored under their names.
 */
public final class TableScan implements Serializable {
  private static final long serialVersionUID = 1L;

  public String table = "";

  /** The database's estimate. */
  public double tableRows;

  /** The columns that the step compares for equality, as an index would list them. */
  public List<String> key = new ArrayList<>();

  /**
   * An index that starts with the key's only column here, and that the plan does not use. Or empty.
   */
  public String unusedIndex = "";

  /** The Kettle type that the key's field needs before an index can serve it. Or empty. */
  public String neededType = "";
}
