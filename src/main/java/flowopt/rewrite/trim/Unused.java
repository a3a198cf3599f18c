package flowopt.rewrite.trim;

import flowopt.analysis.Analysis;
import flowopt.analysis.Topology;
import flowopt.ktr.Element;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Rewiring;
import flowopt.steps.Column;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Fields that nothing uses, with the entries by which Select values steps pass them on or remove
 * them.
 */
public final class Unused {
  private final Map<Step, List<Element>> entries = new LinkedHashMap<>();

  private Unused() {}

  /** Empty if any step beyond this one uses any of the columns, which it must have added. */
  public static Optional<Unused> of(Analysis analysis, Step step, List<Column> columns) {
    Unused unused = new Unused();
    for (Column column : columns) {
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

  private boolean excuse(Analysis analysis, Step select, Column column) {
    StepFacts facts = analysis.facts(select);
    boolean plain =
        select.is("SelectValues")
            && !facts.overwrites()
            // Among unlisted columns, the name may be that of an older field that must still go.
            && !facts.output().isOpen()
            && select.xml().all("fields/meta").isEmpty()
            && !select.xml().flag("fields/select_unspecified")
            && (select.xml().all("fields/field").isEmpty()
                || select.xml().all("fields/remove").isEmpty())
            && !analysis.placement().inPlace(select).isPresent();
    List<Element> found = new ArrayList<>();
    for (Element entry : listOf(select)) {
      if (entry.text("name").equalsIgnoreCase(column.name())) {
        found.add(entry);
      }
    }
    entries.computeIfAbsent(select, step -> new ArrayList<>()).addAll(found);
    return plain && found.size() == 1;
  }

  private static List<Element> listOf(Step select) {
    List<Element> list = select.xml().all("fields/field");
    list.addAll(select.xml().all("fields/remove"));
    return list;
  }

  /** Kettle refuses a Select values that lists nothing. */
  private boolean leavesEveryListInUse() {
    return entries.entrySet().stream()
        .noneMatch(entry -> entry.getValue().containsAll(listOf(entry.getKey())));
  }

  /** Takes the fields out of the lists that name them. */
  public void unlist(Rewiring edits) {
    entries.forEach(
        (select, gone) -> {
          Element xml = edits.current(select).xml();
          for (Element entry : gone) {
            xml = xml.remove(entry);
          }
          edits.put(new Step(xml));
        });
  }
}
