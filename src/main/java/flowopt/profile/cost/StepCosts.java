package flowopt.profile.cost;

import flowopt.ktr.Names;
import flowopt.ktr.Step;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The measured table of what a row costs in each type of step. */
public final class StepCosts {
  /** The table's sort was timed on this many rows. */
  static final double SORTED_ROWS = 100_000;

  /** A type that is not in the table tends to do more than most that are. */
  private static final double UNLISTED_NANOS = 1_000;

  /** In hand-overs. Pan's CPU time at 10M rows exceeded the profile's by this for each row read. */
  private static final double CROSSING = 1.75;

  private static final Map<String, Double> NANOS = load();

  private StepCosts() {}

  static double nanosPerRow(Step step) {
    return DatabasePrices.typical(step)
        .map(DatabasePrices::stockNanos)
        .orElseGet(() -> NANOS.getOrDefault(Names.key(step.type()), UNLISTED_NANOS));
  }

  /** What any step pays to take a row and hand it on. */
  public static double handOverNanos() {
    return NANOS.getOrDefault("dummy", UNLISTED_NANOS);
  }

  /**
   * What taking a row costs on top of that when all steps run at once, and the row comes from
   * another core through a contended queue. A profile runs one step at a time, and cannot see it.
   */
  public static double crossingNanos() {
    return CROSSING * handOverNanos();
  }

  private static Map<String, Double> load() {
    Map<String, Double> nanos = new HashMap<>();
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(
                Objects.requireNonNull(StepCosts.class.getResourceAsStream("step-costs.tsv")),
                StandardCharsets.UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String[] cells = line.split("\t", -1);
        if (!line.startsWith("#") && cells.length > 1) {
          nanos.put(Names.key(cells[0]), Double.parseDouble(cells[1]) * 1_000);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return nanos;
  }
}
