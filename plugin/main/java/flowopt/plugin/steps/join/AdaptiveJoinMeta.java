package flowopt.plugin.steps.join;

import flowopt.plugin.steps.AdaptiveMeta;
import flowopt.plugin.steps.Findings;
import flowopt.plugin.steps.Messages;
import java.util.ArrayList;
import java.util.List;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.annotations.Step;
import org.pentaho.di.core.injection.InjectionDeep;
import org.pentaho.di.core.injection.InjectionSupported;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.repository.Repository;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.TransMeta.TransformationType;
import org.pentaho.di.trans.step.StepDataInterface;
import org.pentaho.di.trans.step.StepIOMeta;
import org.pentaho.di.trans.step.StepIOMetaInterface;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.metastore.api.IMetaStore;
import org.w3c.dom.Node;

/** The settings of the Adaptive multiway join: its streams, in the order of their columns. */
@Step(
    id = flowopt.steps.adaptive.AdaptiveJoin.TYPE,
    name = "Join.Name",
    description = "Join.Description",
    image = "flowopt/plugin/steps/adaptive-join.svg",
    categoryDescription = "i18n:org.pentaho.di.trans.step:BaseStep.Category.Joins",
    i18nPackageName = Messages.PACKAGE)
@InjectionSupported(localizationPrefix = "Join.Injection.", groups = JoinInput.GROUP)
public class AdaptiveJoinMeta extends AdaptiveMeta {
  @InjectionDeep private List<JoinInput> inputs = new ArrayList<>();

  public List<JoinInput> getInputs() {
    return inputs;
  }

  /** Keeps copies. */
  public void setInputs(List<JoinInput> inputs) {
    List<JoinInput> copies = new ArrayList<>();
    inputs.forEach(input -> copies.add(input.copy()));
    this.inputs = copies;
  }

  @Override
  public AdaptiveJoinMeta clone() {
    AdaptiveJoinMeta copy = (AdaptiveJoinMeta) super.clone();
    copy.setInputs(inputs);
    return copy;
  }

  @Override
  public void read(Node step) {
    inputs = new ArrayList<>();
    for (Node stream : children(XMLHandler.getSubNode(step, "streams"), "stream")) {
      inputs.add(JoinInput.read(stream));
    }
  }

  @Override
  public void write(StringBuilder xml) {
    xml.append(XMLHandler.openTag("streams")).append(Const.CR);
    for (JoinInput input : inputs) {
      xml.append(XMLHandler.openTag("stream")).append(Const.CR);
      input.write(xml);
      xml.append(XMLHandler.closeTag("stream")).append(Const.CR);
    }
    xml.append(XMLHandler.closeTag("streams")).append(Const.CR);
  }

  @Override
  public void checkSettings(Findings findings, TransMeta flow, StepMeta step, VariableSpace space) {
    new JoinChecks(inputs, findings, flow, step).checkSettings(space);
  }

  @Override
  public void checkFields(Findings findings, TransMeta flow, StepMeta step) {
    new JoinChecks(inputs, findings, flow, step).checkFields();
  }

  @Override
  public void getFields(
      RowMetaInterface row,
      String name,
      RowMetaInterface[] info,
      StepMeta next,
      VariableSpace space,
      Repository repository,
      IMetaStore metaStore) {
    row.clear();
    for (RowMetaInterface stream : info == null ? new RowMetaInterface[0] : info) {
      if (stream != null) {
        append(row, stream);
      }
    }
  }

  /** A name that is taken gets the first free suffix of _1, _2 and so on. */
  static void append(RowMetaInterface row, RowMetaInterface stream) {
    row.mergeRowMeta(stream.clone());
  }

  @Override
  public StepInterface getStep(
      StepMeta step, StepDataInterface data, int copy, TransMeta flow, Trans trans) {
    return new AdaptiveJoin(step, data, copy, flow, trans);
  }

  @Override
  public boolean excludeFromRowLayoutVerification() {
    return true;
  }

  /** The step waits on one input at a time, which needs threads. */
  @Override
  public TransformationType[] getSupportedTransformationTypes() {
    return new TransformationType[] {TransformationType.Normal};
  }

  @Override
  public StepIOMetaInterface getStepIOMeta() {
    StepIOMetaInterface streams = new StepIOMeta(true, true, false, false, false, false);
    for (int i = 0; i < inputs.size(); i++) {
      streams.addStream(inputs.get(i).source().describedAs(Messages.get("Join.Hop", i + 1)));
    }
    return streams;
  }

  @Override
  public void searchInfoAndTargetSteps(List<StepMeta> steps) {
    inputs.forEach(input -> input.source().resolve(steps));
  }
}
