package flowopt.profile.cost;

import flowopt.profile.DatabaseUse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a step costs and passes on, wherever it stands. Immutable; times are in nanoseconds. */
public final class Rate {
  /** Per input row, or for a source per output row, before its tests. */
  final double nanos;

  /** The share of that time that uses a core rather than waits. */
  final double cpuShare;

  final double fixedNanos;
  final double noise;

  /** The rows at which a sort's time was taken; 0 if the time per row is constant. */
  final double sortedRows;

  final List<Test> tests;
  final boolean measured;

  /** Whether it holds a "what if", which an estimate must not replace. Set only on a new copy. */
  boolean supposed;

  // These too are set only on a new copy.
  Certainty certainty = Certainty.UNKNOWN;

  /** The share of its time that the accelerator would leave. */
  double acceleratedShare = 1;

  /** Whether the accelerator will take the step. */
  boolean accelerated;

  /** The share of its time that is a typical price for writes. */
  double writingShare;

  /** What was seen or is typical of a database step, before any change to its settings. */
  @Nullable DatabaseUse database;

  Rate(
      double nanos,
      double cpuShare,
      double fixedNanos,
      double noise,
      double sortedRows,
      List<Test> tests,
      boolean measured) {
    this.nanos = nanos;
    this.cpuShare = cpuShare;
    this.fixedNanos = fixedNanos;
    this.noise = noise;
    this.sortedRows = sortedRows;
    this.tests = Collections.unmodifiableList(new ArrayList<>(tests));
    this.measured = measured;
  }

  public List<Test> tests() {
    return tests;
  }

  /** The rate of a filter that is made of these tests, such as some of this one's. */
  public Rate with(List<Test> others) {
    return copy(nanos, others);
  }

  /** The same tests, bent so that together they pass this share of the rows. */
  public Rate passing(double share) {
    return with(Rates.withShare(tests, share));
  }

  /** The same tests at another price, as when settings change. */
  public Rate scaled(double factor) {
    List<Test> priced = new ArrayList<>(tests);
    priced.replaceAll(test -> test.scaled(factor));
    return copy(nanos * factor, priced);
  }

  Rate supposed(double otherNanos, List<Test> otherTests) {
    Rate rate = copy(otherNanos, otherTests);
    rate.supposed = true;
    return rate;
  }

  Rate copy(double otherNanos, List<Test> otherTests) {
    Rate rate = new Rate(otherNanos, cpuShare, fixedNanos, noise, sortedRows, otherTests, measured);
    rate.supposed = supposed;
    rate.certainty = certainty;
    rate.acceleratedShare = acceleratedShare;
    rate.accelerated = accelerated;
    rate.writingShare = writingShare;
    rate.database = database;
    return rate;
  }

  Rate accelerated(boolean taken) {
    if (taken == accelerated) {
      return this;
    }
    Rate rate = copy(nanos, tests);
    rate.accelerated = taken;
    return rate;
  }

  /** The share of its time on rows that uses a core. The accelerator takes the waits away first. */
  double busyShare() {
    if (database != null && DatabasePrices.isLocal(database)) {
      return 1;
    }
    return accelerated ? Math.min(1, cpuShare / acceleratedShare) : cpuShare;
  }

  /** Whether the share of rows that it passes on was really counted. */
  boolean isCounted() {
    return measured && tests.stream().noneMatch(test -> test.isSupposed);
  }

  public boolean isMeasured() {
    return measured;
  }

  /** Whether the cost of a row is the same however many rows there are. */
  public boolean isLinear() {
    return sortedRows == 0;
  }

  /** The time before tests, in which a sort's grows as n log n. */
  double baseNanos(double rows) {
    return rows
        * nanos
        * (accelerated ? acceleratedShare : 1)
        * (isLinear() ? 1 : Math.log(rows + 2) / Math.log(sortedRows + 2));
  }
}
