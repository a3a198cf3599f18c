package flowopt.plugin.runtime;

import flowopt.accelerator.DatabaseStep;
import flowopt.accelerator.Refusal;
import flowopt.accelerator.StepKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** The settings of a run's database steps. A run of a few rows never reads them. */
final class RunSettings {
  private final Trans trans;
  private final Map<StepMetaDataCombi, DatabaseStep> own = new LinkedHashMap<>();
  private final List<DatabaseStep> all = new ArrayList<>();

  RunSettings(Trans trans) {
    this.trans = trans;
  }

  /** Refuses a step that its own settings, or those of another, keep from being accelerated. */
  synchronized DatabaseStep of(StepMetaDataCombi copy) throws Refusal {
    if (own.isEmpty()) {
      // The steps around a mapping run while it does.
      for (Trans outer = trans.getParentTrans(); outer != null; outer = outer.getParentTrans()) {
        all.addAll(databaseSteps(outer).values());
      }
      own.putAll(databaseSteps(trans));
      all.addAll(own.values());
    }
    DatabaseStep settings = Objects.requireNonNull(own.get(copy));
    Optional<String> obstacle = settings.obstacle(all);
    if (obstacle.isPresent()) {
      throw new Refusal(obstacle.get());
    }
    return settings;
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
    return trans.getTransMeta().isSlaveTransformation()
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
}
