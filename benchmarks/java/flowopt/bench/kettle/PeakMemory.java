package flowopt.bench.kettle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The most resident memory of a process, and of the largest that it started, up to the last look.
 * Linux keeps that peak for each process; elsewhere both are 0.
 */
public final class PeakMemory implements Consumer<ProcessHandle> {
  private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

  private long own;
  private long child;

  @Override
  public void accept(ProcessHandle process) {
    own = Math.max(own, megabytes(process));
    child = process.descendants().mapToLong(PeakMemory::megabytes).reduce(child, Math::max);
  }

  public long ownMegabytes() {
    return own;
  }

  public long childMegabytes() {
    return child;
  }

  private static long megabytes(ProcessHandle process) {
    try {
      Matcher peak = PEAK.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
      return peak.find() ? Long.parseLong(peak.group(1)) / 1024 : 0;
    } catch (IOException ended) {
      return 0;
    }
  }
}
