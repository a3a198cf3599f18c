package flowopt.plugin.engine;

import flowopt.profile.run.RunRequest;
import java.io.ByteArrayInputStream;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.logging.BaseLogTable;
import org.pentaho.di.core.logging.LogTableInterface;
import org.pentaho.di.core.variables.Variables;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.metastore.api.IMetaStore;
import org.w3c.dom.Document;
import org.w3c.dom.Node;

/** Loads a request's transformation, and turns off what the engine itself would write to. */
final class Loader {
  /** The variable that steers flowopt's own run hook, which must not change a measured run. */
  static final String RUN_HOOK_MODE = "FLOWOPT_MODE";

  static final String RUN_HOOK_OFF = "off";

  /** A blank name would fall back on the log connections of kettle.properties. */
  private static final String NO_CONNECTION = "flowopt: no such connection";

  private Loader() {}

  static TransMeta load(RunRequest request, IMetaStore metaStore) throws KettleException {
    Document document =
        XMLHandler.loadXMLFile(new ByteArrayInputStream(request.ktr), null, false, false);
    Node root = XMLHandler.getSubNode(document, TransMeta.XML_TAG);
    TransMeta flow = new WithoutSharedSteps();
    flow.loadXML(root, request.file, metaStore, null, true, new Variables(), null);

    for (LogTableInterface table : flow.getLogTables()) {
      ((BaseLogTable) table).setConnectionName(NO_CONNECTION);
    }
    flow.setCapturingStepPerformanceSnapShots(false);
    for (StepMeta step : flow.getSteps()) {
      step.getRemoteInputSteps().clear();
      step.getRemoteOutputSteps().clear();
    }
    return flow;
  }

  /** A step of shared.xml replaces the file's step of that name, so a capture could write. */
  private static final class WithoutSharedSteps extends TransMeta {
    @Override
    public void addOrReplaceStep(StepMeta step) {
      if (!step.isShared()) {
        super.addOrReplaceStep(step);
      }
    }
  }
}
