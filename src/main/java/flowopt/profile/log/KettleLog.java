package flowopt.profile.log;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.profile.Profile;
import flowopt.profile.RealRun;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the lines with which steps end at the log level Basic. A log may hold many runs and other
 * transformations; the last run whose counts fit the flow is taken. It holds no times.
 */
public final class KettleLog {
  /**
   * What follows a step's name: its copy or, in logs/pdi.log, the end of its thread's name and its
   * file. Each language has its own labels for I, O, R, W, U and E, but the same order.
   */
  private static final Pattern SUMMARY =
      Pattern.compile(
          "(?:\\.(\\d{1,6})\\s+-|> \\[[^]]*])\\s[^=()]{1,60}\\("
              + "[^=]{1,12}=\\d+,[^=]{1,12}=\\d+,[^=]{1,12}=(\\d{1,18}),"
              + "[^=]{1,12}=(\\d{1,18}),[^=]{1,12}=\\d+,[^=]{1,12}=(\\d{1,18})\\)");

  /** What may stand before a step's name: a dash, the steps of a mapping, a BOM or a quote. */
  private static final Pattern BEFORE_NAME = Pattern.compile("\\s-\\s+|]\\.|^[\\uFEFF\"\\s]*");

  /** The rest of a longer line is dropped: it is a dump of rows, or the file is no log. */
  private static final int MAX_LINE = 4_096;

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
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(file + ": is not a file; name the log of a Pan or Kitchen run");
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      return read(analysis, file.toString(), bytes);
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be read (" + e + "); check the path", e);
    }
  }

  /** The name stands for the log in messages. */
  public static Profile read(Analysis analysis, String name, InputStream bytes) throws IOException {
    KettleLog log = new KettleLog(analysis);
    log.readLines(new InputStreamReader(bytes, StandardCharsets.UTF_8));
    if (log.fitting != null) {
      return RealRun.profile(analysis, log.fitting.result());
    }
    String flow = analysis.flow().source();
    throw new BadInputException(
        log.fullestMisfit == null
            ? name
                + ": has no 'Finished processing' line for a step of "
                + flow
                + "; log a run at the level Basic, and save it as UTF-8 text"
            : name
                + ": holds no whole run of "
                + flow
                + ", since "
                + log.fullestMisfit.misfit().orElse("")
                + "; log a successful run of this very file, and save it as UTF-8 text");
  }

  private void readLines(Reader text) throws IOException {
    StringBuilder line = new StringBuilder();
    char[] block = new char[1 << 16];
    for (int count = text.read(block); count >= 0; count = text.read(block)) {
      for (int i = 0; i < count; i++) {
        if (block[i] == '\n' || block[i] == '\r') {
          readLine(line.toString());
          line.setLength(0);
        } else if (line.length() < MAX_LINE) {
          line.append(block[i]);
        }
      }
    }
    readLine(line.toString());
    endRun();
  }

  private void readLine(String line) {
    Matcher summary = SUMMARY.matcher(line);
    if (line.indexOf('=') >= 0 && summary.find()) {
      Optional<Step> step = stepAtEndOf(line.substring(0, summary.start()));
      if (step.isPresent()) {
        int copy =
            summary.group(1) == null
                ? current.nextCopy(step.get())
                : Integer.parseInt(summary.group(1));
        if (current.has(step.get(), copy)) {
          endRun();
        }
        current.add(
            step.get(),
            copy,
            Long.parseLong(summary.group(2)),
            Long.parseLong(summary.group(3)),
            Long.parseLong(summary.group(4)));
      }
    } else if (line.trim().endsWith(start)) {
      // "Dispatching started for transformation [name]", in any language.
      endRun();
    }
  }

  /** A name may itself hold a dash, so the longest one wins. */
  private Optional<Step> stepAtEndOf(String subject) {
    for (Matcher before = BEFORE_NAME.matcher(subject); before.find(); ) {
      String name = Names.key(subject.substring(before.end()).trim());
      Optional<Step> step = analysis.flow().find(subject.substring(before.end()));
      if (step.isPresent()) {
        return step;
      }
      for (Step padded : analysis.steps()) {
        if (padded.key().trim().equals(name)) {
          return Optional.of(padded);
        }
      }
    }
    return Optional.empty();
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
