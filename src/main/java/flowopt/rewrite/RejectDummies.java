package flowopt.rewrite;

import flowopt.analysis.Analysis;
import flowopt.analysis.Topology;
import flowopt.ktr.Flow;
import flowopt.ktr.FlowEditor;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Link;
import flowopt.steps.catalog.NewSteps;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives a filter a dead-end Dummy of its own, once its rejects no longer look like the others'. */
final class RejectDummies {
  /** On the canvas. */
  private static final int BELOW = 96;

  private RejectDummies() {}

  /** Safe mode refuses a step in which rows with different columns meet. */
  static Flow separate(Analysis before, Analysis after) {
    FlowEditor editor = after.flow().edit();
    boolean edited = false;
    for (Step bin : after.steps()) {
      List<Hop> hops = new ArrayList<>(after.flow().inputs(bin));
      if (hops.size() < 2
          || !after.isDeadEnd(bin)
          || hops.stream().map(hop -> columnsOn(after, hop)).distinct().count() < 2) {
        continue;
      }
      int all = hops.size();
      hops.removeIf(
          hop ->
              after.liveOutputs(hop.from()).contains(hop) || !hasMoved(before, after, hop.from()));
      for (Hop hop : hops.subList(hops.size() == all ? 1 : 0, hops.size())) {
        Step filter = editor.step(hop.from().name());
        Step own = NewSteps.dummy(editor.freeName(bin.name())).at(filter.x(), filter.y() + BELOW);
        for (Link link : after.facts(hop.from()).links()) {
          filter = link.stepKey().equals(bin.key()) ? link.pointed(filter, own) : filter;
        }
        editor.put(own).put(filter).setTo(hop, own.name());
        edited = true;
      }
    }
    return edited ? editor.build() : after.flow();
  }

  private static String columnsOn(Analysis analysis, Hop hop) {
    Schema schema = analysis.stream(hop).schema();
    return schema
        + schema.columns().stream()
            .map(column -> column.shape().seenIgnoring(Aspect.allBut(Aspect.TYPE, Aspect.STORAGE)))
            .collect(Collectors.toList())
            .toString();
  }

  private static boolean hasMoved(Analysis before, Analysis after, Step filter) {
    return before
        .flow()
        .find(filter.name())
        .map(old -> !feeders(before, old).equals(feeders(after, filter)))
        .orElse(true);
  }

  private static Set<String> feeders(Analysis analysis, Step step) {
    return Topology.upstream(analysis.flow(), step).stream()
        .map(Step::key)
        .collect(Collectors.toSet());
  }
}
