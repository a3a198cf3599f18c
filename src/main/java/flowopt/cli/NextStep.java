package flowopt.cli;

import flowopt.optimizer.Outcome;
import flowopt.profile.check.Verdict;
import flowopt.report.Shell;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last lines of {@code optimize}: what to do with its result. */
final class NextStep {
  private NextStep() {}

  /** The values of parameters are not repeated, since one may be a password. */
  static List<String> after(
      Outcome outcome, Path original, @Nullable Path written, boolean hasParameters) {
    String same = hasParameters ? ", with the same --param:" : ":";
    if (written != null && outcome.changesFlow()) {
      boolean allCompared =
          outcome
              .verdict()
              .filter(found -> found.outcome() == Verdict.Outcome.SAME && found.sampled().isEmpty())
              .isPresent();
      return command(
          (allCompared ? "Next, time both" : "Next, compare every row and time both") + same,
          "flowopt verify --sample all",
          original,
          written);
    }
    if (written != null && outcome.changesMark()) {
      return Collections.singletonList(
          "Next, run it in place of the original, on a PDI that has had 'flowopt install'.");
    }
    return command("Next, see what holds each step back" + same, "flowopt explain", original);
  }

  private static List<String> command(String purpose, String command, Path... files) {
    Shell shell = Shell.ofUser();
    List<String> parts = new ArrayList<>(Collections.singletonList(command));
    for (Path file : files) {
      boolean likeAnOption = file.toString().startsWith("-");
      parts.add(shell.quote((likeAnOption ? Paths.get(".").resolve(file) : file).toString()));
    }
    List<String> lines = new ArrayList<>(Collections.singletonList(purpose));
    lines.addAll(shell.lines("  ", parts));
    return lines;
  }
}
