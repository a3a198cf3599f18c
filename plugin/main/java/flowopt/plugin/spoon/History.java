package flowopt.plugin.spoon;

import org.pentaho.di.base.AbstractMeta;
import org.pentaho.di.core.gui.Point;
import org.pentaho.di.trans.TransMeta;

/** Records actions in a transformation's undo list so that Spoon undoes and redoes them as one. */
final class History {
  /** The most that one change records: one of each kind. */
  private static final int MAX_ACTIONS = 8;

  private final TransMeta meta;
  private boolean chained;

  History(TransMeta meta) {
    this.meta = meta;
    if (meta.getMaxUndo() < MAX_ACTIONS) {
      meta.setMaxUndo(MAX_ACTIONS);
    }
  }

  void added(Object[] items, int[] positions) {
    record(items, items, positions, AbstractMeta.TYPE_UNDO_NEW);
  }

  void changed(Object[] before, Object[] after, int[] positions) {
    record(before, after, positions, AbstractMeta.TYPE_UNDO_CHANGE);
  }

  /** The positions ascend, and are those before the deletion. */
  void deleted(Object[] items, int[] positions) {
    record(items, items, positions, AbstractMeta.TYPE_UNDO_DELETE);
  }

  /**
   * Spoon itself takes a deletion of steps together with the deletion of hops before it. Were the
   * two chained as well, it would go on to undo a deletion of the user's that came before both.
   */
  void deletedAfterHops(Object[] steps, int[] positions) {
    chained = chained && steps.length == 0;
    deleted(steps, positions);
  }

  void moved(Object[] steps, int[] positions, Point[] from, Point[] to) {
    if (steps.length > 0) {
      meta.addUndo(steps, steps, positions, from, to, AbstractMeta.TYPE_UNDO_POSITION, false);
      chain();
    }
  }

  private void record(Object[] before, Object[] after, int[] positions, int type) {
    if (positions.length > 0) {
      meta.addUndo(before, after, positions, new Point[0], new Point[0], type, false);
      chain();
    }
  }

  /** The flag of addUndo is ignored. */
  private void chain() {
    meta.viewThisUndo().setNextAlso(chained);
    chained = true;
  }
}
