package flowopt.profile.log;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.profile.Profile;
import flowopt.profile.RealRun;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads the lines with which steps end at the log level Basic. A log may hold many runs and other
 * transformations; the last run whose counts fit the flow is taken. It holds no times.
 */
public final class KettleLog {
  private final Analysis analysis;
  private final String start;
  private LoggedRun current;
  private @Nullable LoggedRun fitting;
  private @Nullable LoggedRun fullestMisfit;

  private KettleLog(Analysis analysis) {
    this.analysis = analysis;
    start = "[" + analysis.flow().xml().text("info/name") + "]";
    current = new LoggedRun(analysis);
  }

  public static Profile read(Analysis analysis, Path file) {
    KettleLog log = new KettleLog(analysis);
    LogFile.read(file, log::readLine);
    return log.profile(file.toString());
  }

  /** The name stands for the log in messages. */
  public static Profile read(Analysis analysis, String name, InputStream bytes) throws IOException {
    KettleLog log = new KettleLog(analysis);
    LogFile.read(bytes, log::readLine);
    return log.profile(name);
  }

  private Profile profile(String name) {
    endRun();
    if (fitting != null) {
      return RealRun.profile(analysis, fitting.result());
    }
    String flow = analysis.flow().source();
    throw new BadInputException(
        fullestMisfit == null
            ? name
                + ": has no 'Finished processing' line for a step of "
                + flow
                + "; log a run at the level Basic, and save it as UTF-8 text"
            : name
                + ": holds no whole run of "
                + flow
                + ", since "
                + fullestMisfit.misfit().orElse("")
                + "; log a successful run of this very file, and save it as UTF-8 text");
  }

  private void readLine(String line) {
    StepSummary summary = StepSummary.of(line).orElse(null);
    if (summary != null) {
      summary.stepIn(analysis.flow()).ifPresent(step -> add(step, summary));
    } else if (line.trim().endsWith(start)) {
      // "Dispatching started for transformation [name]", in any language.
      endRun();
    }
  }

  private void add(Step step, StepSummary summary) {
    int copy = summary.copy < 0 ? current.nextCopy(step) : summary.copy;
    if (current.has(step, copy)) {
      endRun();
    }
    current.add(step, copy, summary.read, summary.written, summary.failed);
  }

  private void endRun() {
    if (current.size() > 0) {
      if (!current.misfit().isPresent()) {
        fitting = current;
      } else if (fullestMisfit == null || current.size() >= fullestMisfit.size()) {
        fullestMisfit = current;
      }
      current = new LoggedRun(analysis);
    }
  }
}
