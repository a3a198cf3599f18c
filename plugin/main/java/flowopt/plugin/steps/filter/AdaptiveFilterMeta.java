package flowopt.plugin.steps.filter;

import flowopt.adaptive.Pipeline;
import flowopt.plugin.steps.AdaptiveMeta;
import flowopt.plugin.steps.Findings;
import flowopt.plugin.steps.Messages;
import flowopt.plugin.steps.StepLink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.pentaho.di.core.Condition;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.annotations.Step;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleXMLException;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepDataInterface;
import org.pentaho.di.trans.step.StepIOMeta;
import org.pentaho.di.trans.step.StepIOMetaInterface;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.errorhandling.StreamIcon;
import org.pentaho.di.trans.step.errorhandling.StreamInterface;
import org.pentaho.di.trans.step.errorhandling.StreamInterface.StreamType;
import org.w3c.dom.Node;

/** The settings of the Adaptive filter: conditions that must all hold, and two targets. */
@Step(
    id = flowopt.steps.adaptive.AdaptiveFilter.TYPE,
    name = "Filter.Name",
    description = "Filter.Description",
    image = "flowopt/plugin/steps/adaptive-filter.svg",
    categoryDescription = "i18n:org.pentaho.di.trans.step:BaseStep.Category.Flow",
    i18nPackageName = Messages.PACKAGE)
public class AdaptiveFilterMeta extends AdaptiveMeta {
  private List<Condition> conditions = Collections.emptyList();
  private StepLink trueTarget = new StepLink(StreamType.TARGET, StreamIcon.TRUE);
  private StepLink falseTarget = new StepLink(StreamType.TARGET, StreamIcon.FALSE);

  public List<Condition> getConditions() {
    return conditions;
  }

  /** Keeps copies. */
  public void setConditions(List<Condition> conditions) {
    this.conditions = Collections.unmodifiableList(copies(conditions));
  }

  static List<Condition> copies(List<Condition> conditions) {
    List<Condition> copies = new ArrayList<>();
    conditions.forEach(condition -> copies.add((Condition) condition.clone()));
    return copies;
  }

  public StepLink trueTarget() {
    return trueTarget;
  }

  public StepLink falseTarget() {
    return falseTarget;
  }

  private List<StepLink> targets() {
    return Arrays.asList(trueTarget, falseTarget);
  }

  @Override
  public AdaptiveFilterMeta clone() {
    AdaptiveFilterMeta copy = (AdaptiveFilterMeta) super.clone();
    copy.setConditions(conditions);
    copy.trueTarget = trueTarget.copy();
    copy.falseTarget = falseTarget.copy();
    return copy;
  }

  @Override
  public void read(Node step) throws KettleXMLException {
    trueTarget.setName(XMLHandler.getTagValue(step, "send_true_to"));
    falseTarget.setName(XMLHandler.getTagValue(step, "send_false_to"));
    List<Condition> loaded = new ArrayList<>();
    for (Node node : children(XMLHandler.getSubNode(step, "conditions"), Condition.XML_TAG)) {
      loaded.add(new Condition(node));
    }
    setConditions(loaded);
  }

  @Override
  public void write(StringBuilder xml) throws KettleException {
    xml.append(XMLHandler.addTagValue("send_true_to", trueTarget.name()));
    xml.append(XMLHandler.addTagValue("send_false_to", falseTarget.name()));
    xml.append(XMLHandler.openTag("conditions")).append(Const.CR);
    for (Condition condition : conditions) {
      xml.append(condition.getXML());
    }
    xml.append(XMLHandler.closeTag("conditions")).append(Const.CR);
  }

  @Override
  public void checkSettings(Findings findings, TransMeta flow, StepMeta step, VariableSpace space) {
    if (conditions.isEmpty() || conditions.size() > Pipeline.MAX_FILTERS) {
      findings.error("Filter.Error.Count", conditions.size(), Pipeline.MAX_FILTERS);
    }
    for (int i = 0; i < conditions.size(); i++) {
      if (isBlank(conditions.get(i))) {
        findings.warning("Filter.Warning.Empty", i + 1);
      }
    }
    for (StepLink link : targets()) {
      StepMeta target = link.step();
      if (target != null && target.getCopies() > 1 && target.getCopies() != step.getCopies()) {
        findings.warning("Filter.Warning.Copies", link.name());
      } else if (target == null && !link.name().isEmpty()) {
        findings.warning("Filter.Warning.NoTarget", link.name());
      }
    }
  }

  /** Whether the condition was never filled in. Kettle then says no to every row. */
  static boolean isBlank(Condition condition) {
    return condition.isEmpty() && condition.getFunction() != Condition.FUNC_TRUE;
  }

  @Override
  public void checkFields(Findings findings, TransMeta flow, StepMeta step) {
    for (StepLink link : targets()) {
      if (link.step() != null && !link.isAmong(flow.getNextStepNames(step))) {
        findings.error("Filter.Error.NoHop", link.name());
      }
    }
    if (flow.getPrevStepNames(step).length == 0) {
      findings.error("Filter.Error.NoInput");
    } else {
      findings.attempt(() -> new Conjunction(conditions).expect(flow.getPrevStepFields(step)));
    }
  }

  @Override
  public StepInterface getStep(
      StepMeta step, StepDataInterface data, int copy, TransMeta flow, Trans trans) {
    return new AdaptiveFilter(step, data, copy, flow, trans);
  }

  @Override
  public boolean supportsErrorHandling() {
    return true;
  }

  @Override
  public boolean excludeFromCopyDistributeVerification() {
    return true;
  }

  @Override
  public StepIOMetaInterface getStepIOMeta() {
    StepIOMetaInterface streams = new StepIOMeta(true, true, false, false, false, false);
    streams.addStream(trueTarget.describedAs(Messages.get("Filter.Hop.True")));
    streams.addStream(falseTarget.describedAs(Messages.get("Filter.Hop.False")));
    return streams;
  }

  @Override
  public void searchInfoAndTargetSteps(List<StepMeta> steps) {
    targets().forEach(target -> target.resolve(steps));
  }

  /** Spoon has just drawn a hop for this stream. One step cannot be both targets. */
  @Override
  public void handleStreamSelection(StreamInterface stream) {
    if (trueTarget.name().equalsIgnoreCase(falseTarget.name())) {
      (stream.getStreamIcon() == StreamIcon.TRUE ? falseTarget : trueTarget).setName(null);
    }
  }

  /** Spoon calls this when a hop is deleted. PDI 8.1 has no such method to override. */
  @SuppressWarnings("MissingOverride")
  public boolean cleanAfterHopFromRemove(StepMeta removed) {
    boolean changed = false;
    for (StepLink target : targets()) {
      if (removed != null && target.name().equalsIgnoreCase(removed.getName())) {
        target.setName(null);
        changed = true;
      }
    }
    return changed;
  }
}
