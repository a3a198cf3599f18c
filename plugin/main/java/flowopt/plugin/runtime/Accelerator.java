package flowopt.plugin.runtime;

import flowopt.accelerator.DatabaseStep;
import flowopt.accelerator.StepKind;
import flowopt.plugin.runtime.jdbc.Options;
import flowopt.plugin.runtime.jdbc.StepConnection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMeta;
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
    Map<StepMetaDataCombi, DatabaseStep> own = databaseSteps(trans);
    List<DatabaseStep> all = new ArrayList<>(own.values());
    // The steps around a mapping run while it does.
    for (Trans outer = trans.getParentTrans();
        outer != null && !own.isEmpty();
        outer = outer.getParentTrans()) {
      all.addAll(databaseSteps(outer).values());
    }
    own.forEach(
        (copy, settings) -> {
          try {
            Optional<String> obstacle = obstacle(trans, copy, settings, all);
            if (obstacle.isPresent()) {
              log(copy.step, StepConnection.ranAsStock(obstacle.get()));
            } else {
              new AcceleratedStep(copy, settings, new Options(eager, standardSql)).attach();
            }
          } catch (LinkageError e) {
            log(copy.step, lacksHook(e));
          }
        });
  }

  private static Optional<String> obstacle(
      Trans trans, StepMetaDataCombi copy, DatabaseStep settings, List<DatabaseStep> all) {
    if (trans.getTransMeta().isUsingUniqueConnections()) {
      return Optional.of(DatabaseStep.SHARED_TRANSACTION);
    }
    if (trans.getTransMeta().getTransformationType() != TransMeta.TransformationType.Normal) {
      return Optional.of(DatabaseStep.SINGLE_THREAD);
    }
    if (trans.isPreview()) {
      return Optional.of("it runs in a preview");
    }
    if (!(copy.step instanceof BaseStep)
        || !copy.step.getClass().getName().startsWith(STOCK_STEPS)) {
      return Optional.of("a plugin has replaced Kettle's own step");
    }
    return settings.obstacle(all);
  }

  private static Map<StepMetaDataCombi, DatabaseStep> databaseSteps(Trans trans) {
    Map<StepMetaDataCombi, DatabaseStep> found = new LinkedHashMap<>();
    List<StepMetaDataCombi> copies = trans.getSteps();
    for (StepMetaDataCombi copy :
        copies == null ? Collections.<StepMetaDataCombi>emptyList() : copies) {
      StepMeta step = copy.stepMeta;
      StepKind.of(step.getStepID())
          .ifPresent(
              kind -> {
                String xml = xmlOf(copy);
                boolean several =
                    step.getCopies() > 1
                        || step.isPartitioned()
                        || step.isClustered()
                        || runsSeveralTimes(trans);
                found.put(
                    copy,
                    new DatabaseStep(
                        step.getName(),
                        kind,
                        path -> copy.step.environmentSubstitute(firstText(xml, path)),
                        several,
                        step.isDoingErrorHandling()));
              });
    }
    return found;
  }

  /** On several servers, or as a mapping in several copies. */
  private static boolean runsSeveralTimes(Trans trans) {
    Trans outer = trans.getParentTrans();
    StepMeta mapping =
        outer == null ? null : outer.getTransMeta().findStep(trans.getMappingStepName());
    return trans.isExecutingClustered()
        || (mapping != null && mapping.getCopies() > 1)
        || (outer != null && runsSeveralTimes(outer));
  }

  /** The settings have the same tags in every version, but not the same getters. */
  private static String xmlOf(StepMetaDataCombi copy) {
    try {
      return copy.meta.getXML();
    } catch (KettleException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Each setting that matters is the first with its tag, which spares a short run a parser. */
  private static String firstText(String xml, String path) {
    String tag = "<" + path.substring(path.lastIndexOf('/') + 1) + ">";
    int start = xml.indexOf(tag);
    return start < 0 ? "" : xml.substring(start + tag.length(), xml.indexOf('<', start + 1));
  }

  static String lacksHook(Throwable failure) {
    return StepConnection.ranAsStock("this version of Kettle lacks a hook: " + failure);
  }

  static void log(StepInterface step, String sentence) {
    step.getLogChannel().logBasic("flowopt: " + sentence);
  }
}
