package flowopt.plugin.spoon;

import flowopt.BadInputException;
import flowopt.job.JobTree;
import flowopt.ktr.JobFile;
import flowopt.plugin.engine.RunningPdi;
import flowopt.plugin.kitchen.SpoonNights;
import flowopt.ui.dialog.JobDialog;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.vfs.KettleVFS;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.job.JobMeta;
import org.pentaho.di.ui.spoon.Spoon;

/** Shows where the time of the job in Spoon's active tab went. */
final class OpenJob {
  private OpenJob() {}

  static void profile(Spoon spoon, JobMeta meta) {
    try {
      JobTree tree = tree(meta);
      new JobDialog(spoon.getShell(), tree, SpoonNights.of(meta, tree.store()))
          .run()
          .ifPresent(file -> spoon.openFile(file.toString(), false));
    } catch (KettleException e) {
      throw new BadInputException(String.valueOf(e.getMessage()).trim(), e);
    }
  }

  /** As it stands, with Spoon's variables and the values that its parameters last had here. */
  static JobTree tree(JobMeta meta) throws KettleException {
    Map<String, String> variables = RunningPdi.properties();
    for (String name : meta.listVariables()) {
      variables.compute(name, (key, old) -> meta.getVariable(name));
    }
    Map<String, String> parameters = new HashMap<>();
    for (String name : meta.listParameters()) {
      if (!Const.NVL(meta.getParameterValue(name), "").isEmpty()) {
        parameters.put(name, meta.getParameterValue(name));
      }
    }
    byte[] xml = (XMLHandler.getXMLHeader() + meta.getXML()).getBytes(StandardCharsets.UTF_8);
    return JobTree.of(JobFile.parse(location(meta), xml), parameters, variables);
  }

  /** A job that is no local file has no folder, and goes by a plain word. */
  private static String location(JobMeta meta) throws KettleException {
    String name = meta.getObjectId() == null ? Const.NVL(meta.getFilename(), "") : "";
    if (name.startsWith("file:")) {
      return KettleVFS.getFilename(KettleVFS.getFileObject(name));
    }
    return name.isEmpty() || name.contains("://") ? "job" : name;
  }
}
