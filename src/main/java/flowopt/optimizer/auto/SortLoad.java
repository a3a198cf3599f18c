package flowopt.optimizer.auto;

import flowopt.analysis.Analysis;
import flowopt.profile.cost.Forecast;
import flowopt.profile.store.RecordedRun;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The rows that the original order would bring to a sort now. A plan hides them: it drops rows
 * before the steps that used to stand ahead of the sort have seen them. So this takes the larger of
 * two estimates, the run as mapped back and the original's last run scaled to today's input.
 */
final class SortLoad {
  private final Forecast mappedBack;
  private final Forecast lastOriginal;
  private final double growth;

  SortLoad(Analysis analysis, RecordedRun basis, RecordedRun original) {
    mappedBack = Proposal.optimization(analysis, basis).original().forecast();
    lastOriginal = Proposal.optimization(analysis, original).original().forecast();
    List<String> sources =
        analysis.steps().stream()
            .filter(step -> analysis.mainInputs(step).isEmpty())
            .map(step -> step.name())
            .collect(Collectors.toList());
    growth = (double) basis.mostRowsOf(sources) / original.mostRowsOf(sources);
  }

  double rows(String sort) {
    return Math.max(rowsIn(mappedBack, sort), growth * rowsIn(lastOriginal, sort));
  }

  private static double rowsIn(Forecast forecast, String sort) {
    return forecast.rowsAtMost(forecast.analysis().flow().step(sort));
  }

  /** The factor by which rows may grow until one of these sorts is near its bound. */
  double headroom(Map<String, Long> buffers) {
    double factor = Drift.ROWS;
    for (Map.Entry<String, Long> sort : buffers.entrySet()) {
      factor = Math.min(factor, Proposal.NEAR * sort.getValue() / rows(sort.getKey()));
    }
    return factor;
  }
}
