package flowopt.plugin.spoon;

import flowopt.accelerator.AcceleratorMark;
import org.pentaho.di.trans.TransHopMeta;
import org.pentaho.di.trans.TransMeta;

/**
 * The accelerator's mark, in a form that Spoon can undo. Spoon has no action for attributes, but it
 * undoes and redoes a changed hop by asking the stored hop for a clone. This one answers with the
 * hop as it is, and sets the mark on the way.
 */
final class MarkSwitch extends TransHopMeta {
  private static final int FIRST_HOP = 0;

  private final TransMeta meta;
  private final TransHopMeta hop;
  private final boolean on;

  private MarkSwitch(TransMeta meta, boolean on) {
    this.meta = meta;
    this.on = on;
    hop = (TransHopMeta) meta.getTransHop(FIRST_HOP).clone();
  }

  /** The mark must be in the other state. Without a hop there is nothing to undo it by. */
  static void turn(TransMeta meta, boolean on, History history) {
    if (meta.nrTransHops() > 0) {
      history.changed(
          new Object[] {new MarkSwitch(meta, !on)},
          new Object[] {new MarkSwitch(meta, on)},
          new int[] {FIRST_HOP});
    }
    set(meta, on);
  }

  private static void set(TransMeta meta, boolean on) {
    if (on) {
      meta.setAttribute(AcceleratorMark.GROUP, AcceleratorMark.KEY, AcceleratorMark.VERSION);
    } else {
      meta.getAttributesMap().remove(AcceleratorMark.GROUP);
    }
  }

  @Override
  public Object clone() {
    set(meta, on);
    return hop.clone();
  }
}
