package flowopt.profile.log;

import flowopt.ktr.Flow;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The line with which a copy of a step ends at the log level Basic. */
public final class StepSummary {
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

  /** Negative if the line does not say. */
  public final int copy;

  public final long written;
  final long read;

  /** Rejected rows and errors, which Kettle adds up. */
  final long failed;

  private final String subject;

  private StepSummary(String line, Matcher found) {
    subject = line.substring(0, found.start());
    copy = found.group(1) == null ? -1 : Integer.parseInt(found.group(1));
    read = Long.parseLong(found.group(2));
    written = Long.parseLong(found.group(3));
    failed = Long.parseLong(found.group(4));
  }

  /** Empty for any other line. */
  public static Optional<StepSummary> of(String line) {
    Matcher found = SUMMARY.matcher(line);
    return line.indexOf('=') >= 0 && found.find()
        ? Optional.of(new StepSummary(line, found))
        : Optional.empty();
  }

  /** A name may itself hold a dash, so the longest one wins. */
  public Optional<Step> stepIn(Flow flow) {
    for (Matcher before = BEFORE_NAME.matcher(subject); before.find(); ) {
      String name = Names.key(subject.substring(before.end()).trim());
      Optional<Step> step = flow.find(subject.substring(before.end()));
      if (step.isPresent()) {
        return step;
      }
      for (Step padded : flow.steps()) {
        if (padded.key().trim().equals(name)) {
          return Optional.of(padded);
        }
      }
    }
    return Optional.empty();
  }
}
