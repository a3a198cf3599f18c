package flowopt.job.log;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A line of Kettle's console or of logs/pdi.log, with its time. */
final class LogLine {
  /** A scheduler may have put something of its own before it. */
  private static final Pattern STAMP =
      Pattern.compile(
          "(\\d{4})[/-](\\d\\d)[/-](\\d\\d) (\\d\\d):(\\d\\d):(\\d\\d)(?:\\.(\\d{3}))?"
              + "(?:\\s+-\\s+|\\s+[A-Z]+\\s+<.*?> \\[(.*?)]  )");

  final LocalDateTime time;

  /** In pdi.log, the name of the innermost running file, without its folder and its ending. */
  private final @Nullable String file;

  private final String rest;

  private LogLine(Matcher stamp, String line) {
    int[] parts = new int[8];
    for (int i = 1; i < parts.length; i++) {
      parts[i] = stamp.group(i) == null ? 0 : Integer.parseInt(stamp.group(i));
    }
    time =
        LocalDateTime.of(
            parts[1], parts[2], parts[3], parts[4], parts[5], parts[6], parts[7] * 1_000_000);
    String files = stamp.group(8);
    file =
        files == null ? null : stem(files.substring(files.replace('\\', '/').lastIndexOf('/') + 1));
    rest = line.substring(stamp.end()).trim();
  }

  static Optional<LogLine> of(String line) {
    Matcher stamp = STAMP.matcher(line);
    try {
      return stamp.find() ? Optional.of(new LogLine(stamp, line)) : Optional.empty();
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  static String stem(String fileName) {
    return fileName.replaceFirst("(?i)\\.k(jb|tr)$", "");
  }

  boolean hasBrackets() {
    return rest.indexOf('[') >= 0;
  }

  /** What it says, if something with one of these names wrote it. */
  Optional<String> messageOf(List<String> names) {
    if (file != null) {
      return Optional.of(rest).filter(any -> names.contains(file));
    }
    // KETTLE_LOG_MARK_MAPPINGS puts the callers before the name.
    String own = rest.startsWith("[") ? rest.replaceFirst("^(\\[[^]]*]\\.)++", "") : rest;
    for (String name : names) {
      if (own.startsWith(name + " - ")) {
        return Optional.of(own.substring(name.length() + " - ".length()));
      }
    }
    return Optional.empty();
  }
}
