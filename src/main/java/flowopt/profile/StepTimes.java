package flowopt.profile;

/** What one step costs on a warm JVM. A row is a main input row or, of a source, an output row. */
public final class StepTimes {
  private final long sampleRows;
  private final double cpuNanosPerRow;
  private final double wallNanosPerRow;
  private final double fixedNanos;
  private final double noise;

  public StepTimes(
      long sampleRows,
      double cpuNanosPerRow,
      double wallNanosPerRow,
      double fixedNanos,
      double noise) {
    this.sampleRows = sampleRows;
    this.cpuNanosPerRow = cpuNanosPerRow;
    this.wallNanosPerRow = wallNanosPerRow;
    this.fixedNanos = fixedNanos;
    this.noise = noise;
  }

  /** The rows that were timed. At 0, too few reached the step, and both row times say nothing. */
  public long sampleRows() {
    return sampleRows;
  }

  public double cpuNanosPerRow() {
    return cpuNanosPerRow;
  }

  /** CPU time plus waits for a disk, a database or a server; never waits for another step. */
  public double wallNanosPerRow() {
    return wallNanosPerRow;
  }

  /** Wall time that does not grow with the main input: set-up, and reading the info inputs. */
  public double fixedNanos() {
    return fixedNanos;
  }

  /** The relative spread of the row time between passes: 0.05 is 5%. */
  public double noise() {
    return noise;
  }
}
