package flowopt.plugin.kitchen;

import java.util.Optional;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;

/**
 * Tells whether a run is one whose steps nobody reaches by name. Only callers known to look at the
 * result alone pass: a mapping, an injector, a data service or a script can read any step.
 */
final class Caller {
  private static final String KETTLE = "org.pentaho.di.";

  /** An executor hands over rows and takes the result, as a job entry does. */
  private static final String[] HARMLESS = {
    KETTLE + "pan.",
    KETTLE + "www.",
    KETTLE + "job.entries.trans.JobEntryTrans",
    KETTLE + "trans.steps.transexecutor.TransExecutor"
  };

  private Caller() {}

  /** Why the run is left alone. Call it from the hook, on the thread that prepares the run. */
  static Optional<String> objection(Trans trans) {
    if (trans.isPreview() || RunHook.inSpoon()) {
      return Optional.of("it is a preview, or runs in Spoon");
    }
    if (trans.getTransMeta().getTransformationType() != TransMeta.TransformationType.Normal) {
      return Optional.of("it runs on a single thread");
    }
    for (StepMeta step : trans.getTransMeta().getSteps()) {
      if (!step.getRemoteInputSteps().isEmpty() || !step.getRemoteOutputSteps().isEmpty()) {
        return Optional.of("it is part of a clustered run");
      }
    }
    String caller = callerOfTrans();
    for (String harmless : HARMLESS) {
      if (caller.startsWith(harmless)) {
        return Optional.empty();
      }
    }
    return Optional.of(caller + " starts it, and may reach its steps by name");
  }

  private static String callerOfTrans() {
    boolean inTrans = false;
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      boolean own = frame.getClassName().equals(Trans.class.getName());
      if (inTrans && !own) {
        return frame.getClassName();
      }
      inTrans = own;
    }
    return "unknown code";
  }
}
