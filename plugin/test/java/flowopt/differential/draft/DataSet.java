package flowopt.differential.draft;

import java.util.Locale;

/** The inputs on which a flow runs. The planner learns only of the first. */
public enum DataSet {
  TODAY,
  /** Ten times the rows, which most sorts' buffers do not hold. */
  LARGE,
  /** Up to three rows in each input, so that some steps get none while others do. */
  SPARSE,
  /** Today's rows with values in place of the nulls, and nulls in place of some values. */
  SWAPPED,
  EMPTY;

  public String folder() {
    return name().toLowerCase(Locale.ROOT);
  }
}
