package flowopt.cli;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.profile.engine.Pdi;
import flowopt.profile.sample.Progress;
import flowopt.profile.sample.RunSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that runs Kettle. */
final class RunOptions {
  /** A week, and far from overflowing a count of nanoseconds. */
  private static final double MAX_SECONDS = 604_800;

  static final String PDI_HELP =
      "The PDI folder. Default: PDI_HOME, else the one that flowopt is installed in, else ~/data-integration.";

  @Option(names = "--pdi", paramLabel = "DIR", description = PDI_HELP)
  private @Nullable Path pdi;

  @Mixin private ParameterOptions parameters;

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

  ParameterOptions parameters() {
    return parameters;
  }

  boolean hasParameters() {
    return !parameters.values().isEmpty();
  }

  Analysis analyse(Path file) {
    return parameters.analyse(file);
  }

  RunSettings settings(Progress progress) {
    RunSettings settings =
        RunSettings.DEFAULT
            .withParameters(parameters.values())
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
