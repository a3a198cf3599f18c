package flowopt.plugin.spoon;

import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.plugin.memory.ExactXml;
import flowopt.profile.sample.SharedSteps;
import flowopt.ui.Messages;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.steps.missing.MissingTrans;
import org.w3c.dom.Node;

/**
 * Compares the steps that Spoon holds with their XML. A plan is made of XML, so a step that is
 * loaded from it could give other rows than the open transformation does.
 */
final class HeldSteps {
  private HeldSteps() {}

  /** A step for the transformation, not yet linked to those that it names. */
  static StepMeta load(TransMeta meta, Step step) throws KettleException {
    Node xml = XMLHandler.loadXMLString(step.xml().copy().toString(), StepMeta.XML_TAG);
    StepMeta loaded = new StepMeta(xml, meta.getDatabases(), meta.getMetaStore());
    loaded.setClusterSchemaAfterLoading(meta.getClusterSchemas());
    loaded.getStepPartitioningMeta().setPartitionSchemaAfterLoading(meta.getPartitionSchemas());
    return loaded;
  }

  /**
   * The steps that no plan may change, each with words that complete "It stays as it is, since".
   */
  static Map<Step, String> unchangeable(TransMeta meta, Flow flow) {
    Map<Step, String> reasons = new LinkedHashMap<>();
    for (Step step : flow.steps()) {
      obstacle(meta, flow, step).ifPresent(why -> reasons.put(step, why));
    }
    return reasons;
  }

  static Optional<String> obstacle(TransMeta meta, Flow flow, Step step) {
    StepMeta held = meta.findStep(step.name());
    // Saving would write a change to shared.xml, and loading takes the step from there.
    return held != null && held.isShared() && SharedSteps.runs(step, flow)
        ? Optional.of(Messages.get("pin.shared"))
        : loss(meta, flow, step);
  }

  /** Why the step would be another once loaded from its XML. The words hold no value. */
  static Optional<String> loss(TransMeta meta, Flow flow, Step step) {
    StepMeta held = meta.findStep(step.name());
    if (held == null) {
      return Optional.of(Messages.get("pin.lossy", "name"));
    }
    // Spoon holds no settings of a step whose plugin is missing, and takes seconds to load it.
    if (!SharedSteps.runs(step, flow) || held.getStepMetaInterface() instanceof MissingTrans) {
      return Optional.empty();
    }
    try {
      StepMeta loaded = load(meta, step);
      loaded.getStepMetaInterface().searchInfoAndTargetSteps(meta.getSteps());
      // Error handling is no part of a step's XML.
      loaded.setStepErrorMeta(held.getStepErrorMeta());
      return ExactXml.difference(held, loaded).map(setting -> Messages.get("pin.lossy", setting));
    } catch (KettleException | RuntimeException e) {
      // Any plugin's code runs here, and its complaint could quote a value.
      return Optional.of(Messages.get("pin.unloadable"));
    }
  }
}
