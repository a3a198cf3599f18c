package flowopt.ui;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.profile.Profile;
import flowopt.profile.engine.Engine;
import flowopt.report.diagram.Diagram;
import java.util.Map;
import java.util.Optional;

/**
 * The editor that holds the transformation. The dialog is modal, so nothing else changes it
 * meanwhile. Methods are called on the UI thread unless they say otherwise.
 */
public interface Host {
  /** The transformation as it was when the dialog opened. */
  Flow flow();

  /** The editor's values of the variables that the flow uses, which its runs get too. */
  Map<String, String> variables();

  /** On the worker thread: the settings of the kettle.properties in force. */
  Map<String, String> kettleProperties();

  /**
   * On the worker thread: the steps of {@link #flow} whose settings the editor cannot change, each
   * with words that complete "It stays as it is, since".
   */
  Map<Step, String> unchangeableSteps();

  /** On the worker thread. The dialog closes the engine. */
  Engine newEngine();

  /** On the worker thread: the optimization with the measurements of an earlier dialog, if any. */
  Optimization resume(Optimization fresh);

  /** On the worker thread: what the last run in the editor measured. */
  Optional<Profile> lastRun();

  /** On the worker thread: the flow's file, if it has one and no unsaved change. */
  Optional<Flow> savedFlow();

  /** Hears what the costs now rest on, and the shares of the time that follow from it. */
  void remember(Optimization optimization, Diagram before, Diagram after);

  /** Turns the open transformation from the one into the other, as one action to undo. */
  void change(Flow from, Flow to);

  /** On the worker thread: loads the flow, and returns what opens it beside the original. */
  Runnable prepareCopy(Flow flow);

  /** Keeps the details of a fault of flowopt's own. */
  void log(Throwable fault);
}
