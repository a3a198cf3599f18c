package flowopt.cli;

import flowopt.BadInputException;
import flowopt.UserFiles;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.auto.Logbook;
import flowopt.profile.log.KettleLog;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that take figures from a production run, and so run nothing. */
final class PastRunOptions {
  @Option(
      names = "--log",
      paramLabel = "FILE",
      description = "Takes row counts from a Pan or Kitchen log of the level Basic.")
  private @Nullable Path log;

  @Option(
      names = "--recorded",
      paramLabel = "FILE",
      description =
          "Takes row counts and times from a file that FLOWOPT_MODE has stored. For a job, from a store.")
  private @Nullable Path recorded;

  Optional<Path> file() {
    if (log != null && recorded != null) {
      throw new BadInputException("--log and --recorded name two sources of costs; keep one");
    }
    return Optional.ofNullable(log == null ? recorded : log);
  }

  boolean isLog() {
    return log != null;
  }

  void protectFrom(Path result) {
    file().ifPresent(input -> UserFiles.requireDistinct(result, input));
  }

  /** Empty if neither option is given. */
  Optional<Optimization> apply(Optimization optimization) {
    return file()
        .map(
            file ->
                log == null
                    ? optimization.withProfile(
                        Logbook.profileIn(file, optimization.analysis()), CostSource.RECORDED)
                    : optimization.withProfile(
                        KettleLog.read(optimization.analysis(), file),
                        CostSource.log(file.toString())));
  }
}
