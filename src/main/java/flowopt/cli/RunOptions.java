package flowopt.cli;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.analysis.Knowledge;
import flowopt.ktr.Flow;
import flowopt.profile.Pdi;
import flowopt.profile.Progress;
import flowopt.profile.RunSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs Kettle. */
final class RunOptions {
  /** A week, and far from overflowing a count of nanoseconds. */
  private static final double MAX_SECONDS = 604_800;

  @Option(
      names = "--pdi",
      paramLabel = "DIR",
      description = "The PDI folder. Default: PDI_HOME, else ~/data-integration.")
  private @Nullable Path pdi;

  @Option(
      names = "--param",
      paramLabel = "K=V",
      description = "Sets a parameter or variable of the transformation. Repeatable.")
  private List<String> parameters = new ArrayList<>();

  @Option(
      names = "--sample",
      paramLabel = "ROWS",
      description =
          "Rows to read from each main source, or 'all'. Default: 100000, fewer for a slow flow.")
  private @Nullable String sample;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "Kills any single run of the flow that takes longer. Default: 60.")
  private @Nullable Double timeLimit;

  @Option(
      names = "--run",
      paramLabel = "STEP",
      description =
          "Really runs a step that may have side effects, once in every pass. Repeatable.")
  private List<String> allowedSteps = new ArrayList<>();

  /** Empty on a machine without PDI. */
  Optional<Pdi> pdi() {
    return Pdi.locate(pdi);
  }

  Pdi requirePdi() {
    return Pdi.require(pdi);
  }

  /** The complaint does not quote the argument, which may be a password. */
  Map<String, String> parameters() {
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

  /** The flow in the file, with its own marks and the parameters given here. */
  Analysis analyse(Path file) {
    Flow flow = Flow.read(file);
    return Analysis.of(flow, Knowledge.of(flow, parameters()));
  }

  RunSettings settings(Progress progress) {
    RunSettings settings =
        RunSettings.DEFAULT
            .withParameters(parameters())
            .withAllowedSteps(allowedSteps)
            .withProgress(progress);
    if (timeLimit != null) {
      if (!(timeLimit > 0 && timeLimit <= MAX_SECONDS)) {
        throw new BadInputException(
            "--time-limit is out of range; give more than 0 seconds and at most a week");
      }
      settings = settings.withTimeLimit(Duration.ofNanos((long) (timeLimit * 1e9)));
    }
    return sample == null ? settings : settings.withSample(rows(sample));
  }

  private static long rows(String sample) {
    if (sample.equalsIgnoreCase("all")) {
      return Long.MAX_VALUE;
    }
    if (!sample.matches("0*[1-9][0-9]{0,11}")) {
      throw new BadInputException(
          "--sample '" + sample + "' is not a row count; give a number from 1, or 'all'");
    }
    return Long.parseLong(sample);
  }
}
