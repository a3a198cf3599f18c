package flowopt.plugin.spoon;

import org.pentaho.di.trans.TransHopMeta;
import org.pentaho.di.trans.TransMeta;

/**
 * The size of a transformation's row sets, in a form that Spoon can undo. Spoon has no action for
 * settings, but it undoes and redoes a changed hop by asking the stored hop for a clone. This one
 * answers with the hop as it is, and sets the size on the way.
 */
final class RowSetSize extends TransHopMeta {
  private static final int FIRST_HOP = 0;

  private final TransMeta meta;
  private final TransHopMeta hop;
  private final int rows;

  private RowSetSize(TransMeta meta, int rows) {
    this.meta = meta;
    this.rows = rows;
    hop = (TransHopMeta) meta.getTransHop(FIRST_HOP).clone();
  }

  static void change(TransMeta meta, int rows, History history) {
    if (rows != meta.getSizeRowset() && meta.nrTransHops() > 0) {
      history.changed(
          new Object[] {new RowSetSize(meta, meta.getSizeRowset())},
          new Object[] {new RowSetSize(meta, rows)},
          new int[] {FIRST_HOP});
      meta.setSizeRowset(rows);
    }
  }

  @Override
  public Object clone() {
    meta.setSizeRowset(rows);
    return hop.clone();
  }
}
