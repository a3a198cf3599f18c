package flowopt.optimizer;

import flowopt.analysis.Analysis;
import flowopt.analysis.Knowledge;
import flowopt.ktr.Flow;
import java.io.File;
import java.util.Map;

/** Analyses a flow where it lives, in the same way for the command, the job entry and Spoon. */
public final class Site {
  private Site() {}

  /**
   * With the parameters that the user settled, the kettle.properties in force and, if the flow is a
   * local file, the transformations around it that name its steps.
   */
  public static Analysis analyse(
      Flow flow, Map<String, String> parameters, Map<String, String> kettleProperties) {
    Knowledge knowledge = Knowledge.of(flow, parameters).withKettleProperties(kettleProperties);
    File file = new File(flow.source());
    return Analysis.of(flow, file.isFile() ? knowledge.withCallersOf(file.toPath()) : knowledge);
  }
}
