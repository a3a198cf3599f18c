package flowopt.bench.kettle;

import flowopt.RunFailedException;
import flowopt.plugin.Disk;
import flowopt.plugin.Processes;
import flowopt.profile.engine.Pdi;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a transformation in a fresh process of Pan. */
public record Pan(Pdi pdi, List<String> parameters) {
  private static final String TIME = "(\\d{4}/\\d\\d/\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d{3})";

  /** Pan's own clock readings: when it has loaded the file, and when the last step has ended. */
  private static final Pattern START_AND_STOP = Pattern.compile("=" + TIME + ",.*=" + TIME);

  private static final DateTimeFormatter TIME_FORMAT =
      DateTimeFormatter.ofPattern("yyyy/MM/dd HH:mm:ss.SSS");

  /** The outputs are the SHA-256 of each file that was written, by its name. */
  public record Run(double engineSeconds, double processSeconds, Map<String, String> outputs) {}

  /** Empties the folder and passes it as OUTPUT_DIR. The log goes beside it. */
  public Run run(Path ktr, Path output) throws IOException, InterruptedException {
    return run(List.of(pdi.home().resolve("pan.sh").toString()), ktr, output);
  }

  /** As above, with the given words in place of pan.sh. */
  public Run run(List<String> script, Path ktr, Path output)
      throws IOException, InterruptedException {
    Disk.deleteIfExists(output);
    Files.createDirectories(output);
    Path log = output.resolveSibling(output.getFileName() + ".log");
    double processSeconds =
        Processes.run(
            log,
            script,
            "-file=" + ktr,
            "-level=Minimal",
            "-param:OUTPUT_DIR=" + output,
            parameters.stream().map(parameter -> "-param:" + parameter).toList());
    return new Run(engineSeconds(log), processSeconds, digests(output));
  }

  public static double engineSeconds(Path log) throws IOException {
    Matcher times = START_AND_STOP.matcher(Files.readString(log, StandardCharsets.ISO_8859_1));
    if (!times.find()) {
      throw new RunFailedException(log + ": Pan printed no start and stop time");
    }
    LocalDateTime start = LocalDateTime.parse(times.group(1), TIME_FORMAT);
    LocalDateTime stop = LocalDateTime.parse(times.group(2), TIME_FORMAT);
    return Duration.between(start, stop).toMillis() / 1e3;
  }

  private static Map<String, String> digests(Path folder) throws IOException {
    Map<String, String> digests = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        digests.put(file.getFileName().toString(), Disk.sha256(file));
      }
    }
    return digests;
  }
}
