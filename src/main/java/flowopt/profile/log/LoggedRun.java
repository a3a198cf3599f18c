package flowopt.profile.log;

import flowopt.analysis.Analysis;
import flowopt.analysis.Placement;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.run.HopRows;
import flowopt.profile.run.RunResult;
import flowopt.steps.StepFacts;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The counters that a log has for one run, and whether they add up for the flow. */
final class LoggedRun {
  private static final Counters SILENT = new Counters();

  private final Analysis analysis;
  private final Map<Step, Counters> counters = new HashMap<>();

  private static final class Counters {
    final BitSet copies = new BitSet();
    long read;
    long written;

    /** Rejected rows and errors, which Kettle adds up. */
    long failed;
  }

  LoggedRun(Analysis analysis) {
    this.analysis = analysis;
  }

  int size() {
    return counters.size();
  }

  boolean has(Step step, int copy) {
    return of(step).copies.get(copy);
  }

  /** For a line that does not say which copy wrote it: the first again, once all have. */
  int nextCopy(Step step) {
    int seen = of(step).copies.cardinality();
    return seen < step.xml().number("copies", 1) ? seen : 0;
  }

  void add(Step step, int copy, long read, long written, long failed) {
    Counters sum = counters.computeIfAbsent(step, key -> new Counters());
    sum.copies.set(copy);
    sum.read += read;
    sum.written += written;
    sum.failed += failed;
  }

  /** A step that met no row logs nothing. */
  private Counters of(Step step) {
    return counters.getOrDefault(step, SILENT);
  }

  /** Why these cannot be the counters of a whole, successful run of the flow. */
  Optional<String> misfit() {
    HopRows rows = hopRows();
    for (Step step : analysis.steps()) {
      if (of(step).failed > 0 && !analysis.handlesErrors(step)) {
        return Optional.of(step + " failed");
      }
    }
    for (Step step : analysis.steps()) {
      long sent = rows.into(step.name());
      if (sent > 0 && !counters.containsKey(step)) {
        return Optional.of("it has no line for " + step);
      }
      StepFacts facts = analysis.facts(step);
      // Other steps may stop early or count in their own way, but read nothing from nowhere.
      boolean exact =
          facts.isUnderstood() && facts.worksRowByRow() && !analysis.mainInputs(step).isEmpty();
      boolean fed = sent > 0 || analysis.flow().inputs(step).isEmpty() || of(step).read == 0;
      if (!fed || (exact && of(step).read > 0 && of(step).read != sent)) {
        return mismatch(step + " read", of(step).read, "was sent", sent);
      }
      long taken = rows.outOf(step.name());
      if (Placement.namesTargets(facts) && taken != of(step).written) {
        return mismatch(step + " wrote", of(step).written, "its targets read", taken);
      }
    }
    return Optional.empty();
  }

  private static Optional<String> mismatch(String first, long one, String second, long other) {
    return Optional.of(
        String.format(Locale.ROOT, "%s %,d rows but %s %,d", first, one, second, other));
  }

  RunResult result() {
    RunResult result = new RunResult();
    hopRows().writeTo(result);
    return result;
  }

  private HopRows hopRows() {
    HopRows rows = new HopRows();
    for (Step step : analysis.steps()) {
      boolean routes = Placement.namesTargets(analysis.facts(step));
      HopRows.Output output = HopRows.Output.of(routes, step.distributes());
      rows.addStep(step.name(), of(step).read, of(step).written, of(step).failed, output);
    }
    for (Hop hop : analysis.flow().hops()) {
      rows.addHop(hop.from().name(), hop.to().name(), analysis.isErrorHop(hop));
    }
    return rows.solve();
  }
}
