package flowopt.plugin.kitchen;

import flowopt.accelerator.AcceleratorMark;
import flowopt.accelerator.Forecast;
import flowopt.plugin.runtime.Accelerator;
import flowopt.plugin.runtime.RowAccelerator;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.KettleClientEnvironment;
import org.pentaho.di.core.extension.ExtensionPoint;
import org.pentaho.di.core.extension.ExtensionPointInterface;
import org.pentaho.di.core.logging.LogChannelInterface;
import org.pentaho.di.core.parameters.UnknownParamException;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.job.Job;
import org.pentaho.di.trans.Trans;

/**
 * Lets FLOWOPT_MODE act on a transformation that is about to run. While that is off, this class and
 * those in it are all of flowopt that a run loads.
 */
@ExtensionPoint(
    id = "FlowoptRunHook",
    extensionPointId = "TransformationPrepareExecution",
    description = "Records a run, or swaps in a faster plan, as FLOWOPT_MODE says")
public final class RunHook implements ExtensionPointInterface {
  static final String MODE = "FLOWOPT_MODE";
  static final String STORE = "FLOWOPT_STORE";
  private static final String EAGER = "FLOWOPT_EAGER";

  /** Where a Trans keeps its {@link HookedRun}. */
  private static final String RUN = "flowopt.run";

  /** Where a Job keeps its {@link TimedJob}, and a Trans below it its {@link TimedCall}. */
  static final String NIGHT = "flowopt.night";

  /** Starts the recording and the accelerator, once the steps exist. */
  @ExtensionPoint(
      id = "FlowoptRunStart",
      extensionPointId = "TransformationStartThreads",
      description = "Starts to record and to accelerate a run")
  public static final class Start implements ExtensionPointInterface {
    @Override
    public void callExtensionPoint(LogChannelInterface log, Object subject) {
      Object run = ((Trans) subject).getExtensionDataMap().get(RUN);
      if (run != null) {
        ((HookedRun) run).start();
      }
      Object call = ((Trans) subject).getExtensionDataMap().get(NIGHT);
      if (call != null) {
        ((TimedCall) call).watchSteps((HookedRun) run);
      }
      if (accelerates((Trans) subject)) {
        accelerate((Trans) subject);
      }
    }

    static boolean accelerates(Trans trans) {
      String mode = setting(trans, MODE);
      String mark = trans.getTransMeta().getAttribute(AcceleratorMark.GROUP, AcceleratorMark.KEY);
      return mode.equalsIgnoreCase("auto")
          || ((mode.isEmpty() || isOn(mode)) && AcceleratorMark.VERSION.equals(mark));
    }

    private static void accelerate(Trans trans) {
      try {
        RowAccelerator.start(trans, isYes(trans, EAGER));
        Accelerator.start(trans, isYes(trans, EAGER), isYes(trans, Forecast.STANDARD_SQL));
      } catch (RuntimeException | LinkageError e) {
        trans
            .getLogChannel()
            .logMinimal(
                "flowopt: The steps run as stock, since the accelerator cannot start: " + e);
      }
    }

    private static boolean isYes(Trans trans, String name) {
      return setting(trans, name).equalsIgnoreCase("Y");
    }
  }

  /**
   * Starts to time a job's entries. It also loads the hook's classes on a spare core, while the job
   * loads its first transformation.
   */
  @ExtensionPoint(
      id = "FlowoptJobStart",
      extensionPointId = "JobStart",
      description = "Starts to record a job")
  public static final class JobStart implements ExtensionPointInterface {
    private final AtomicBoolean done = new AtomicBoolean();

    @Override
    public void callExtensionPoint(LogChannelInterface log, Object subject) {
      Job job = (Job) subject;
      boolean on = isOn(variable(job, MODE));
      Object caller = nightOf(job.getParentJob(), job.getParentTrans());
      if (on || caller != null || inSpoon()) {
        TimedJob.start(job, (Timed) caller);
      }
      if (on && !done.getAndSet(true)) {
        Thread thread = new Thread(Logbooks::loadClasses, "flowopt warm-up");
        thread.setDaemon(true);
        thread.start();
      }
    }
  }

  /** Null unless the job or the transformation that makes a call is being timed. */
  private static @Nullable Object nightOf(@Nullable Job job, @Nullable Trans trans) {
    if (trans != null) {
      return trans.getExtensionDataMap().get(NIGHT);
    }
    return job == null ? null : job.getExtensionDataMap().get(NIGHT);
  }

  static boolean inSpoon() {
    return KettleClientEnvironment.getInstance().getClient()
        == KettleClientEnvironment.ClientType.SPOON;
  }

  static boolean isOn(String mode) {
    return mode.equalsIgnoreCase("record") || mode.equalsIgnoreCase("auto");
  }

  @Override
  public void callExtensionPoint(LogChannelInterface log, Object subject) {
    Trans trans = (Trans) subject;
    // Carte starts the same Trans again when asked to.
    Object earlier = trans.getExtensionDataMap().remove(RUN);
    if (earlier != null) {
      ((HookedRun) earlier).undo();
    }
    Object caller = nightOf(trans.getParentJob(), trans.getParentTrans());
    if (caller != null) {
      TimedCall.start(trans, (Timed) caller);
    }
    String mode = setting(trans, MODE);
    if (isOn(mode)) {
      try {
        HookedRun.prepare(trans, mode.equalsIgnoreCase("auto"))
            .ifPresent(run -> trans.getExtensionDataMap().put(RUN, run));
      } catch (RuntimeException | LinkageError e) {
        log.logMinimal("flowopt: The original runs, since flowopt cannot start: " + e);
      }
    } else if (!mode.isEmpty() && !mode.equalsIgnoreCase("off")) {
      log.logMinimal("flowopt: The original runs, since " + MODE + " is not off, record or auto.");
    }
  }

  /**
   * The nearest value: a parameter, a variable that a job has set, the command line,
   * kettle.properties, the environment. Empty if none has one.
   */
  static String setting(Trans trans, String name) {
    String value = parameter(trans, name);
    return isBlank(value) ? variable(trans, name) : resolved(trans, value);
  }

  /** As {@link #setting}, from the variables on. */
  static String variable(VariableSpace space, String name) {
    String ofProcess = System.getProperty(name);
    for (VariableSpace near = space; near != null; near = callerOf(near)) {
      String value = near.getVariable(name);
      if (!isBlank(value) && !value.equals(ofProcess)) {
        return resolved(near, value);
      }
    }
    String value = fromCommandLine(name);
    value = isBlank(value) ? ofProcess : value;
    return resolved(space, isBlank(value) ? System.getenv(name) : value);
  }

  /** A caller need not hand its variables down. */
  private static @Nullable VariableSpace callerOf(VariableSpace space) {
    if (space instanceof Trans) {
      Trans trans = (Trans) space;
      return trans.getParentTrans() == null ? trans.getParentJob() : trans.getParentTrans();
    }
    return space instanceof Job ? ((Job) space).getParentJob() : null;
  }

  private static String resolved(VariableSpace space, @Nullable String value) {
    return value == null ? "" : Const.NVL(space.environmentSubstitute(value), "").trim();
  }

  /**
   * Pan and Kitchen drop a -param that the file does not declare, and no file need declare ours.
   */
  private static @Nullable String fromCommandLine(String name) {
    String command = System.getProperty("sun.java.command", "");
    return command.contains(name) ? PanArguments.parameter(name, command).orElse(null) : null;
  }

  /** Kettle turns parameters into variables only after this hook. */
  private static @Nullable String parameter(Trans trans, String name) {
    try {
      String value = trans.getParameterValue(name);
      return isBlank(value) ? trans.getParameterDefault(name) : value;
    } catch (UnknownParamException e) {
      return null;
    }
  }

  private static boolean isBlank(@Nullable String value) {
    return value == null || value.trim().isEmpty();
  }
}
