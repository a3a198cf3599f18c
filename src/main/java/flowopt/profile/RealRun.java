package flowopt.profile;

import flowopt.analysis.Analysis;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.cost.StepCosts;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.StepRun;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Turns what was seen of a whole production run into a profile. */
public final class RealRun {
  /** The first rows of a step are interpreted, and cost many times what later ones do. */
  private static final long MIN_TIMED_ROWS = 200;

  /** One run has no spread of its own. This is about what repeated runs show. */
  private static final double NOISE = 0.15;

  private RealRun() {}

  /**
   * The profile of the flow that ran. A step's {@code rowsTo} needs only the rows that it sent to a
   * step of its choice; the rest are dealt or copied here, as Kettle does.
   */
  public static Profile profile(Analysis analysis, RunResult run) {
    Map<Hop, Double> rowsByHop = new LinkedHashMap<>();
    List<Profile.Entry> entries = new ArrayList<>();
    for (Step step : analysis.steps()) {
      StepRun seen = run.steps.get(step.name());
      if (seen == null) {
        entries.add(new Profile.Entry(step, null));
        continue;
      }
      double in = 0;
      for (Hop hop : analysis.mainInputs(step)) {
        in += rowsByHop.getOrDefault(hop, 0.0);
      }
      Map<String, Double> out = new LinkedHashMap<>();
      for (Hop hop : analysis.flow().outputs(step)) {
        double rows = seen.rowsTo.getOrDefault(hop.to().name(), 0L) + share(analysis, hop, seen);
        rowsByHop.put(hop, rows);
        out.put(hop.to().name(), rows);
      }
      StepRows rows = new StepRows(in, seen.rowsWritten, out, Settings.outlets(step), Basis.EXACT);
      StepTimes times = times(seen, analysis.mainInputs(step).isEmpty() ? seen.rowsWritten : in);
      entries.add(new Profile.Entry(step, new StepProfile(rows, times, seen.columns)));
    }
    return new Profile(OptionalLong.empty(), entries, Collections.emptyList());
  }

  /** What the hop gets of the rows that were written to no step in particular. */
  private static double share(Analysis analysis, Hop hop, StepRun seen) {
    if (analysis.isErrorHop(hop)) {
      return 0;
    }
    List<Hop> outputs = new ArrayList<>(analysis.flow().outputs(hop.from()));
    outputs.removeIf(analysis::isErrorHop);
    long rows = seen.rowsWritten;
    for (Hop other : outputs) {
      rows -= seen.rowsTo.getOrDefault(other.to().name(), 0L);
    }
    if (!hop.from().distributes()) {
      return rows;
    }
    long turns = rows / outputs.size();
    return outputs.indexOf(hop) < rows % outputs.size() ? turns + 1 : turns;
  }

  private static StepTimes times(StepRun seen, double rows) {
    if (rows < MIN_TIMED_ROWS || seen.rowCpuNanos == 0) {
      // A few rows may still have taken all night.
      return new StepTimes(0, 0, 0, (double) seen.fixedNanos + seen.rowWallNanos, 0);
    }
    // No step costs less than handing its rows over.
    double handOver = StepCosts.handOverNanos();
    return new StepTimes(
        (long) rows,
        Math.max(handOver, seen.rowCpuNanos / rows),
        Math.max(handOver, seen.rowWallNanos / rows),
        seen.fixedNanos,
        NOISE);
  }
}
