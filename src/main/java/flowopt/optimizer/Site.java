package flowopt.optimizer;

import flowopt.LocalPaths;
import flowopt.analysis.Analysis;
import flowopt.analysis.Knowledge;
import flowopt.ktr.Flow;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Analyses a flow where it lives, in the same way for the command, the job entry, Spoon and auto.
 */
public final class Site {
  private Site() {}

  /**
   * With the parameters that the user settled, the kettle.properties in force and, if the flow is a
   * local file, the transformations around it that name its steps.
   */
  public static Analysis analyse(
      Flow flow, Map<String, String> parameters, Map<String, String> kettleProperties) {
    return analyse(flow, flow.source(), parameters, kettleProperties);
  }

  /** For a flow that was not read from its place, which is a path or a URL. */
  public static Analysis analyse(
      Flow flow,
      String place,
      Map<String, String> parameters,
      Map<String, String> kettleProperties) {
    Knowledge knowledge = Knowledge.of(flow, parameters).withKettleProperties(kettleProperties);
    Optional<Path> file = LocalPaths.of(place).filter(Files::isRegularFile);
    return Analysis.of(flow, file.map(knowledge::withCallersOf).orElse(knowledge));
  }
}
