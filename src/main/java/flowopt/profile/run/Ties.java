package flowopt.profile.run;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Which rows of a sorted hop have the keys of the row before. A run fills in a copy. */
public final class Ties implements Serializable {
  private static final long serialVersionUID = 1L;

  public final String from;
  public final String to;
  public final List<String> keys;

  /** Bit i is set if row i ties with row i - 1. */
  public final BitSet tied = new BitSet();

  public int rows;

  public Ties(String from, String to, List<String> keys) {
    this.from = from;
    this.to = to;
    this.keys = new ArrayList<>(keys);
  }

  public boolean isOf(String writer, String reader) {
    return from.equals(writer) && to.equals(reader);
  }
}
