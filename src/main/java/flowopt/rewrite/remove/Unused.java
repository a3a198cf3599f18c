package flowopt.rewrite.remove;

import flowopt.analysis.Analysis;
import flowopt.analysis.Topology;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Part;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Fields that nothing uses, with the entries by which Select values steps pass them on or remove
 * them.
 */
public final class Unused {
  private final Map<StepFacts, Set<Part>> entries = new LinkedHashMap<>();

  private Unused() {}

  /** Empty if any step beyond this one uses any of the columns, which it must have added. */
  public static Optional<Unused> of(Analysis analysis, Step step, List<Column> columns) {
    Unused unused = new Unused();
    for (Column column : columns) {
      // Most fields are plainly in use, and need no walk to the end of the flow.
      for (Step user : analysis.demand().usersOf(column.value())) {
        if (!user.equals(step) && analysis.facts(user).parts().isEmpty()) {
          return Optional.empty();
        }
      }
      for (Hop hop : analysis.flow().outputs(step)) {
        if (analysis
            .demand()
            .needs(hop, column, (select, seen) -> unused.excuse(analysis, select, seen))) {
          return Optional.empty();
        }
      }
    }
    return isShown(analysis, step) || !unused.leavesEveryListInUse()
        ? Optional.empty()
        : Optional.of(unused);
  }

  /**
   * Whether the step's rows reach no target, or end in a Dummy that is no filter's bin. Such a flow
   * is being built or previewed, and all of it would count as dead.
   */
  public static boolean isShown(Analysis analysis, Step step) {
    boolean reachesTarget = false;
    for (Step later : Topology.downstream(analysis.flow(), step)) {
      reachesTarget |= analysis.isTarget(later);
      boolean isEnd = analysis.flow().outputs(later).isEmpty() && !analysis.isTarget(later);
      for (Hop hop : analysis.flow().inputs(later)) {
        if (isEnd && analysis.liveOutputs(hop.from()).contains(hop)) {
          return true;
        }
      }
    }
    return !reachesTarget;
  }

  /** Whether the step names the column only in entries that it can do without. */
  private boolean excuse(Analysis analysis, Step list, Column column) {
    StepFacts facts = analysis.facts(list);
    List<Part> found = new ArrayList<>(facts.allParts());
    found.removeIf(
        part -> part.uses().stream().noneMatch(use -> use.column().value().equals(column.value())));
    entries.computeIfAbsent(facts, step -> new LinkedHashSet<>()).addAll(found);
    return found.stream().allMatch(part -> part.isOptional() && part.writes().isEmpty())
        // Among unlisted columns, the name may be that of an older field that must still go.
        && !facts.output().isOpen()
        && !analysis.placement().inPlace(list).isPresent();
  }

  /** Kettle refuses a Select values that lists nothing. */
  private boolean leavesEveryListInUse() {
    return entries.entrySet().stream()
        .noneMatch(entry -> entry.getValue().containsAll(entry.getKey().parts()));
  }

  /** Takes the fields out of the lists that name them. */
  public void unlist(Rewiring edits) {
    entries.forEach(
        (list, gone) ->
            gone.forEach(entry -> edits.put(entry.omittedFrom(edits.current(list.step())))));
  }
}
