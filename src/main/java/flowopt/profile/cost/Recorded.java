package flowopt.profile.cost;

import flowopt.analysis.Analysis;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.profile.Basis;
import flowopt.profile.Profile;
import flowopt.profile.StepProfile;
import flowopt.steps.Join;
import flowopt.steps.Link;
import java.util.ArrayList;
import java.util.List;

/** The measured row counts of a step that cannot move, in terms that survive rewiring around it. */
final class Recorded {
  final double written;

  /** False for a source that was cut short and whose size is not known. */
  final boolean complete;

  /** The share of its rows that went down its error hop. */
  final double errorShare;

  /** Rows per target link, in the order of the step's links. */
  final List<Double> rowsByLink = new ArrayList<>();

  /** Rows on the left and right input of a join; 0 where not measured. */
  final double left;

  final double right;

  Recorded(Analysis analysis, Step step, StepProfile measured, Profile profile) {
    written = measured.rows().written();
    complete = measured.rows().basis() != Basis.UNKNOWN;
    errorShare =
        analysis.flow().outputs(step).stream()
                .filter(analysis::isErrorHop)
                .mapToDouble(hop -> measured.rows().onHop(step, hop.to()).orElse(0))
                .sum()
            / Math.max(1, measured.rows().in());
    for (Link link : analysis.facts(step).links()) {
      rowsByLink.add(
          analysis
              .flow()
              .find(link.stepKey())
              .map(target -> measured.rows().onHop(step, target).orElse(0))
              .orElse(0.0));
    }
    left =
        analysis
            .facts(step)
            .join()
            .map(join -> rowsOn(analysis, step, join.left(), profile))
            .orElse(0.0);
    right =
        analysis
            .facts(step)
            .join()
            .map(join -> rowsOn(analysis, step, join.right(), profile))
            .orElse(0.0);
  }

  private static double rowsOn(Analysis analysis, Step join, Join.Side side, Profile profile) {
    for (Hop hop : analysis.flow().inputs(join)) {
      if (hop.from().key().equals(side.stepKey())) {
        return profile
            .of(hop.from())
            .map(from -> from.rows().onHop(hop.from(), join).orElse(0))
            .orElse(0.0);
      }
    }
    return 0;
  }
}
