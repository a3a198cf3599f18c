package flowopt.ui.session;

import flowopt.ktr.Flow;
import flowopt.optimizer.Response;
import flowopt.ui.Host;

/**
 * Gives the dialog's results to the editor, once. The marks go in as an action of their own, so
 * that undoing the plan keeps them.
 */
final class Handover {
  private final Host host;
  private Flow held;
  private boolean marksEdited;
  private boolean done;

  Handover(Host host) {
    this.host = host;
    held = host.flow();
  }

  void noteEditOfMarks() {
    marksEdited = true;
  }

  boolean isDone() {
    return done;
  }

  /** On the worker thread. Returns what is left for the UI thread. */
  Runnable inPlace(Picture picture, Response response) {
    Flow result = picture.marked(response);
    return () -> finish(picture, () -> store(result));
  }

  /** On the worker thread. Returns what is left for the UI thread. */
  Runnable asCopy(Picture picture, Response response) {
    Runnable open = host.prepareCopy(picture.marked(response));
    return () -> finish(picture, open);
  }

  void marksOnly(Picture picture) {
    finish(picture, () -> {});
  }

  private void finish(Picture picture, Runnable use) {
    if (!done) {
      if (marksEdited) {
        store(picture.marked());
      }
      use.run();
      done = true;
    }
  }

  private void store(Flow next) {
    host.change(held, next);
    held = next;
  }
}
