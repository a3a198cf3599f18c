package flowopt.cli;

import flowopt.BadInputException;
import flowopt.UserFiles;
import flowopt.Writes;
import flowopt.optimizer.Explanation;
import flowopt.profile.Profile;
import flowopt.report.Audience;
import flowopt.report.HtmlReport;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that asks for the HTML report. */
final class ReportOption {
  @Option(
      names = "--report",
      paramLabel = "R.html",
      description = "Also writes the result as one web page, with diagrams.")
  private @Nullable Path report;

  /** Fails now if the report could not be written, or would replace a file that is read. */
  void prepare(Path flow, PlanOptions planning) {
    prepare(flow);
    protect(Optional.of(planning.profileFile().orElse(Profile.besides(flow))));
  }

  void protect(Optional<Path> input) {
    if (report != null && input.isPresent()) {
      UserFiles.requireDistinct(report, input.get());
    }
  }

  boolean isAskedFor() {
    return report != null;
  }

  /** As {@link #prepare(Path, PlanOptions)}, for a command that takes no costs. */
  void prepare(Path flow) {
    if (report == null) {
      return;
    }
    UserFiles.requireWritable(report);
    UserFiles.requireDistinct(report, flow);
    // This also keeps it off the flow's data files and sub-transformations.
    if (!report.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.html?")) {
      throw new BadInputException(report + ": is not a page's name; let --report end in .html");
    }
  }

  /** As {@link #prepare(Path, PlanOptions)}, for a command that writes a result too. */
  void prepare(Path flow, PlanOptions planning, Path result) {
    prepare(flow, planning);
    if (report != null) {
      UserFiles.requireDistinct(report, result);
      if (report.toAbsolutePath().normalize().equals(result.toAbsolutePath().normalize())) {
        throw new BadInputException(report + ": is also the output; name another file");
      }
    }
  }

  void write(Explanation explanation, Writes writes) {
    write(() -> HtmlReport.of(explanation, Audience.COMMAND), writes);
  }

  void write(Supplier<byte[]> page, Writes writes) {
    if (report != null) {
      writes.write(report, page.get(), report);
    }
  }
}
