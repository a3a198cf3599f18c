package flowopt.plugin.runtime;

import flowopt.accelerator.DatabaseStep;
import flowopt.accelerator.StepKind;
import flowopt.plugin.runtime.jdbc.Options;
import flowopt.plugin.runtime.jdbc.StepConnection;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** Makes the database steps of a run do the same work in fewer round trips. */
public final class Accelerator {
  private static final String STOCK_STEPS = "org.pentaho.di.trans.steps.";

  private Accelerator() {}

  /**
   * Call at the extension point TransformationStartThreads. Eager takes the fast path wherever it
   * is safe, even where it does not pay. Standard SQL allows databases that were not tried.
   */
  public static void start(Trans trans, boolean eager, boolean standardSql) {
    RunSettings settings = null;
    for (StepMetaDataCombi copy : trans.getSteps()) {
      if (!StepKind.of(copy.stepMeta.getStepID()).isPresent()) {
        continue;
      }
      try {
        String obstacle = obstacle(trans, copy);
        if (obstacle == null) {
          settings = settings == null ? new RunSettings(trans) : settings;
          new AcceleratedStep(copy, settings, new Options(eager, standardSql)).attach();
        } else {
          log(copy.step, ranAsStock(obstacle));
        }
      } catch (LinkageError e) {
        log(copy.step, lacksHook(e));
      }
    }
  }

  private static @Nullable String obstacle(Trans trans, StepMetaDataCombi copy) {
    if (trans.getTransMeta().isUsingUniqueConnections()) {
      return DatabaseStep.SHARED_TRANSACTION;
    }
    if (trans.getTransMeta().getTransformationType() != TransMeta.TransformationType.Normal) {
      return DatabaseStep.SINGLE_THREAD;
    }
    if (trans.isPreview()) {
      return "it runs in a preview";
    }
    boolean stock =
        copy.step instanceof BaseStep && copy.step.getClass().getName().startsWith(STOCK_STEPS);
    return stock ? null : "a plugin has replaced Kettle's own step";
  }

  static String ranAsStock(String reason) {
    return StepConnection.RAN_AS_STOCK + reason + ".";
  }

  static String lacksHook(Throwable failure) {
    return ranAsStock("this version of Kettle lacks a hook: " + failure);
  }

  public static void log(StepInterface step, String sentence) {
    step.getLogChannel().logBasic("flowopt: " + sentence);
  }
}
