package flowopt.steps;

import flowopt.ktr.Names;
import flowopt.steps.field.Column;
import java.util.List;

/** A join of two inputs that is right only if both are sorted, ascending, on their keys. */
public final class Join {
  /** One input of the join. */
  public static final class Side {
    private final String stepKey;
    private final List<Column> keys;
    private final boolean keepsUnmatched;

    /** Keys are columns of that input. An outer side keeps the rows that match nothing. */
    public Side(String stepName, List<Column> keys, boolean keepsUnmatched) {
      this.stepKey = Names.key(stepName);
      this.keys = keys;
      this.keepsUnmatched = keepsUnmatched;
    }

    public String stepKey() {
      return stepKey;
    }

    public List<Column> keys() {
      return keys;
    }

    public boolean keepsUnmatched() {
      return keepsUnmatched;
    }
  }

  private final Side left;
  private final Side right;

  public Join(Side left, Side right) {
    this.left = left;
    this.right = right;
  }

  public Side left() {
    return left;
  }

  public Side right() {
    return right;
  }
}
