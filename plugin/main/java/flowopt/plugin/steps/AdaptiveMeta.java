package flowopt.plugin.steps;

import static flowopt.steps.adaptive.AdaptiveSteps.VERSION;
import static flowopt.steps.adaptive.AdaptiveSteps.VERSION_TAG;

import flowopt.adaptive.Policy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.CheckResult;
import org.pentaho.di.core.CheckResultInterface;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleXMLException;
import org.pentaho.di.core.injection.Injection;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.repository.ObjectId;
import org.pentaho.di.repository.Repository;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.BaseStepData;
import org.pentaho.di.trans.step.BaseStepMeta;
import org.pentaho.di.trans.step.StepDataInterface;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaInterface;
import org.pentaho.metastore.api.IMetaStore;
import org.w3c.dom.Node;

/** What the settings of both steps share: the policy, storage with its version, and Verify. */
public abstract class AdaptiveMeta extends BaseStepMeta implements StepMetaInterface {
  /**
   * A repository gets the same XML as a file, in one attribute. Its own tables for conditions would
   * round numbers and lose masks.
   */
  private static final String SETTINGS = "settings";

  private String policy = Policy.DEFAULT.id();

  public abstract void read(Node step) throws KettleXMLException;

  public abstract void write(StringBuilder xml) throws KettleException;

  /** Adds what would keep the step from starting, as far as the settings and hops tell. */
  public abstract void checkSettings(
      Findings findings, TransMeta flow, StepMeta step, VariableSpace space);

  /** Adds what else Verify should say. This may ask databases for their columns. */
  public abstract void checkFields(Findings findings, TransMeta flow, StepMeta step);

  public String getPolicy() {
    return policy;
  }

  /** A policy's id or a variable. Empty means the default. */
  @Injection(name = "POLICY")
  public void setPolicy(@Nullable String policy) {
    this.policy = Const.NVL(policy, Policy.DEFAULT.id());
  }

  @Override
  public void setDefault() {}

  @Override
  public StepDataInterface getStepData() {
    return new NoData();
  }

  /** The steps keep their state themselves, but Kettle keeps its status here. */
  private static final class NoData extends BaseStepData {}

  @Override
  public void loadXML(Node step, List<DatabaseMeta> databases, IMetaStore metaStore)
      throws KettleXMLException {
    load(step);
  }

  private void load(Node step) throws KettleXMLException {
    String version = Const.NVL(XMLHandler.getTagValue(step, VERSION_TAG), VERSION);
    if (!version.equals(VERSION)) {
      throw new KettleXMLException(Messages.get("Error.Version", version, VERSION));
    }
    setPolicy(XMLHandler.getTagValue(step, "policy"));
    read(step);
  }

  /** The children with a tag. A missing parent has none. */
  public static List<Node> children(@Nullable Node parent, String tag) {
    List<Node> children = new ArrayList<>();
    for (int i = 0; i < XMLHandler.countNodes(parent, tag); i++) {
      children.add(XMLHandler.getSubNodeByNr(parent, tag, i));
    }
    return children;
  }

  @Override
  public String getXML() throws KettleException {
    StringBuilder xml = new StringBuilder();
    xml.append(XMLHandler.addTagValue(VERSION_TAG, VERSION));
    xml.append(XMLHandler.addTagValue("policy", policy));
    write(xml);
    return xml.toString();
  }

  @Override
  public void readRep(
      Repository repository, IMetaStore metaStore, ObjectId step, List<DatabaseMeta> databases)
      throws KettleException {
    load(XMLHandler.loadXMLString(repository.getStepAttributeString(step, SETTINGS), SETTINGS));
  }

  @Override
  public void saveRep(Repository repository, IMetaStore metaStore, ObjectId flow, ObjectId step)
      throws KettleException {
    String xml = XMLHandler.openTag(SETTINGS) + getXML() + XMLHandler.closeTag(SETTINGS);
    repository.saveStepAttribute(flow, step, SETTINGS, xml);
  }

  Findings findings(TransMeta flow, StepMeta step, VariableSpace space) {
    Findings findings = new Findings();
    String id = space.environmentSubstitute(policy);
    if (!Policy.find(id).isPresent()) {
      findings.error("Error.Policy", id, String.join(", ", Policy.ids()));
    }
    checkSettings(findings, flow, step, space);
    return findings;
  }

  @Override
  public void check(
      List<CheckResultInterface> remarks,
      TransMeta flow,
      StepMeta step,
      RowMetaInterface previous,
      String[] inputs,
      String[] outputs,
      RowMetaInterface info,
      VariableSpace space,
      Repository repository,
      IMetaStore metaStore) {
    Findings findings = findings(flow, step, space);
    checkFields(findings, flow, step);
    for (String error : findings.errors) {
      remarks.add(new CheckResult(CheckResultInterface.TYPE_RESULT_ERROR, error, step));
    }
    for (String warning : findings.warnings) {
      remarks.add(new CheckResult(CheckResultInterface.TYPE_RESULT_WARNING, warning, step));
    }
    if (findings.errors.isEmpty()) {
      remarks.add(
          new CheckResult(CheckResultInterface.TYPE_RESULT_OK, Messages.get("Check.Fine"), step));
    }
  }
}
