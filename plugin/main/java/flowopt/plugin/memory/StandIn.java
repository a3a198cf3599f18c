package flowopt.plugin.memory;

import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.shared.SharedObjects;
import org.pentaho.di.trans.TransMeta;
import org.w3c.dom.Node;

/**
 * A rewritten transformation that stands in for the original during one run. The original is not
 * edited, since jobs and executors keep it for their next run, and its clones share its caches.
 */
public final class StandIn extends TransMeta {
  private StandIn() {}

  public static TransMeta of(TransMeta original, String xml) throws KettleException {
    Node root = rootOf(xml);
    TransMeta twin = new StandIn();
    twin.loadXML(root, original.getFilename(), original.getMetaStore(), null, true, original, null);
    if (twin.hasMissingPlugins()) {
      throw new KettleException("the plugin of a step is missing");
    }
    twin.setRepository(original.getRepository());
    twin.setRepositoryDirectory(original.getRepositoryDirectory());
    twin.setObjectId(original.getObjectId());
    twin.setObjectRevision(original.getObjectRevision());
    twin.setCarteObjectId(original.getContainerObjectId());
    twin.setLogLevel(original.getLogLevel());
    twin.setNamedClusterServiceOsgi(original.getNamedClusterServiceOsgi());
    twin.setMetastoreLocatorOsgi(original.getMetastoreLocatorOsgi());
    carryOldStyleInput(original, twin);
    // The XML may lack a connection that only a script names.
    for (DatabaseMeta connection : original.getDatabases()) {
      if (twin.findDatabase(connection.getName()) == null) {
        twin.addDatabase(connection);
      }
    }
    twin.copyParametersFrom(original);
    // Last, since the setters above write internal variables.
    twin.shareVariablesWith(original);
    return twin;
  }

  public static Node rootOf(String xml) throws KettleException {
    return XMLHandler.getSubNode(XMLHandler.loadXMLString(xml), XML_TAG);
  }

  /** Carte still hands these to the TransMeta. */
  @SuppressWarnings("deprecation")
  private static void carryOldStyleInput(TransMeta original, TransMeta twin) {
    twin.setArguments(original.getArguments());
    twin.setPreviousResult(original.getPreviousResult());
  }

  /** A file repository stores this text. */
  @Override
  public String getXML() throws KettleException {
    return ExactXml.of(this);
  }

  /** The XML already holds what was shared, and a shared step would replace its rewritten self. */
  @Override
  public SharedObjects readSharedObjects() {
    return getSharedObjects();
  }
}
