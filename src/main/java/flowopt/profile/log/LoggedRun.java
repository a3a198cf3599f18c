package flowopt.profile.log;

import flowopt.analysis.Analysis;
import flowopt.analysis.Placement;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.StepRun;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The counters of one run, and the rows on each hop that follow from them. A filter's "written"
 * covers both of its targets, so what it passed is told by what those steps read.
 */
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
    Map<Hop, Long> rows = rowsByHop();
    for (Step step : analysis.steps()) {
      if (of(step).failed > 0 && !analysis.handlesErrors(step)) {
        return Optional.of(step + " failed");
      }
    }
    for (Step step : analysis.steps()) {
      long sent = sum(analysis.flow().inputs(step), rows);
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
      long taken = sum(workingOutputs(step), rows);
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
    Map<Hop, Long> rows = rowsByHop();
    RunResult result = new RunResult();
    for (Step step : analysis.steps()) {
      StepRun run = result.of(step.name());
      run.rowsWritten = distinctRows(step);
      for (Hop hop : analysis.flow().outputs(step)) {
        if (analysis.isErrorHop(hop) || Placement.namesTargets(analysis.facts(step))) {
          run.rowsTo.put(hop.to().name(), rows.getOrDefault(hop, 0L));
        }
      }
    }
    return result;
  }

  /** Kettle counts a copied row once for each hop. */
  private long distinctRows(Step step) {
    boolean copies = !step.distributes() && !Placement.namesTargets(analysis.facts(step));
    return of(step).written / (copies ? Math.max(1, workingOutputs(step).size()) : 1);
  }

  private List<Hop> workingOutputs(Step step) {
    List<Hop> hops = new ArrayList<>(analysis.flow().outputs(step));
    hops.removeIf(analysis::isErrorHop);
    return hops;
  }

  /** The hops out of a step add up to what it wrote, and those into it to what it read. */
  private Map<Hop, Long> rowsByHop() {
    Map<Hop, Long> rows = new HashMap<>();
    for (Hop hop : analysis.flow().hops()) {
      Step from = hop.from();
      boolean copies = !from.distributes() && !Placement.namesTargets(analysis.facts(from));
      if (analysis.isErrorHop(hop)) {
        rows.put(hop, of(from).failed);
      } else if (copies || workingOutputs(from).size() == 1) {
        rows.put(hop, distinctRows(from));
      }
    }
    // Where the sums leave several hops open, those share the rest evenly.
    for (int open = 1; rows.size() < analysis.flow().hops().size(); ) {
      int known = rows.size();
      for (Step step : analysis.steps()) {
        settle(analysis.flow().inputs(step), of(step).read, 1, rows);
      }
      for (int i = 0; i < analysis.steps().size() && rows.size() == known; i++) {
        Step step = analysis.steps().get(i);
        settle(workingOutputs(step), of(step).written, open, rows);
      }
      open = rows.size() > known ? 1 : open + 1;
    }
    return rows;
  }

  private static void settle(List<Hop> hops, long total, int mostOpen, Map<Hop, Long> rows) {
    List<Hop> open = new ArrayList<>(hops);
    open.removeIf(rows::containsKey);
    long rest = Math.max(0, total - sum(hops, rows));
    for (int i = 0; i < open.size() && open.size() <= mostOpen; i++) {
      rows.put(open.get(i), (rest + open.size() - 1 - i) / open.size());
    }
  }

  private static long sum(List<Hop> hops, Map<Hop, Long> rows) {
    return hops.stream().mapToLong(hop -> rows.getOrDefault(hop, 0L)).sum();
  }
}
