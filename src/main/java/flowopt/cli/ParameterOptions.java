package flowopt.cli;

import flowopt.BadInputException;
import flowopt.UserFiles;
import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.optimizer.Site;
import flowopt.profile.sample.SharedSteps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The option that settles a flow's parameters. */
final class ParameterOptions {
  @Spec private CommandSpec spec;

  @Option(
      names = "--param",
      paramLabel = "K=V",
      description = "Sets a parameter or variable of the transformation. Repeatable.")
  private List<String> parameters = new ArrayList<>();

  /** The complaint does not quote the argument, which may be a password. */
  Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>();
    for (String parameter : parameters) {
      int equals = parameter.indexOf('=');
      if (equals < 1) {
        throw new BadInputException("--param needs a name and a value; write --param NAME=VALUE");
      }
      values.put(parameter.substring(0, equals), parameter.substring(equals + 1));
    }
    return values;
  }

  /**
   * The flow in the file, with its own marks, the parameters given here, and shared steps pinned.
   */
  Analysis analyse(Path file) {
    return analyse(file, values(), values());
  }

  /** With the values that a job gives it, of which the analysis may rely on those settled. */
  Analysis analyse(Path file, Map<String, String> settled, Map<String, String> expected) {
    Flow flow = Flow.read(file);
    Map<String, String> properties = SharedFile.properties(SharedFile.kettleFolder());
    expected.forEach(
        (name, value) -> {
          if (!settled.containsKey(name)) {
            properties.put(name, value);
          }
        });
    Analysis analysis = Site.analyse(flow, settled, properties);
    return SharedFile.find(flow, expected, SharedFile.kettleFolder())
        .map(
            shared ->
                SharedSteps.pin(analysis, shared.toString(), UserFiles.read(shared), this::tell))
        .orElse(analysis);
  }

  private void tell(String line) {
    spec.commandLine().getErr().println("flowopt: " + line);
  }
}
