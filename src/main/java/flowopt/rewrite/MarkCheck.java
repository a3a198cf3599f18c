package flowopt.rewrite;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.analysis.Topology;
import flowopt.ktr.Step;
import flowopt.ordering.CycleException;
import flowopt.ordering.Precedence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Refuses "A before B" marks that contradict each other, or the parts of a flow that cannot move.
 */
public final class MarkCheck {
  private MarkCheck() {}

  /** Within a chain the present order is no constraint, until the chains have been reordered. */
  static void check(Analysis analysis, boolean chainsMayChange) {
    List<Step> marked =
        analysis.steps().stream()
            .filter(step -> analysis.marks().isOrdered(step.name()))
            .collect(Collectors.toList());
    List<BitSet> before = new ArrayList<>();
    marked.forEach(step -> before.add(new BitSet()));
    for (int i = 0; i < marked.size(); i++) {
      Step first = marked.get(i);
      Set<Step> reached = Topology.downstream(analysis.flow(), first);
      for (int j = 0; j < marked.size(); j++) {
        Step second = marked.get(j);
        boolean free =
            chainsMayChange
                && analysis.chainOf(first).isPresent()
                && analysis.chainOf(first).equals(analysis.chainOf(second));
        if (analysis.marks().successors(first.name()).contains(second.key())
            || (i != j && !free && reached.contains(second))) {
          before.get(j).set(i);
        }
      }
    }
    try {
      Precedence.of(before);
    } catch (CycleException e) {
      List<Step> cycle =
          Arrays.stream(e.tasks()).mapToObj(marked::get).collect(Collectors.toList());
      throw refusal(analysis, cycle, barriers(analysis, cycle), e);
    }
  }

  /** Why the steps that the flow puts in the other order cannot change places. */
  private static List<String> barriers(Analysis analysis, List<Step> cycle) {
    List<String> reasons = new ArrayList<>();
    for (int i = 0; i < cycle.size(); i++) {
      Step second = cycle.get((i + 1) % cycle.size());
      if (!analysis.marks().successors(cycle.get(i).name()).contains(second.key())) {
        for (Step step : Topology.downstream(analysis.flow(), cycle.get(i))) {
          Optional<String> reason =
              analysis.placement().hold(step).map(hold -> step + " stays put because " + hold);
          if (reason.isPresent() && Topology.downstream(analysis.flow(), step).contains(second)) {
            reasons.add(reason.get());
            break;
          }
        }
      }
    }
    return reasons;
  }

  public static BadInputException refusal(
      Analysis analysis, List<Step> cycle, List<String> reasons, CycleException cause) {
    return new BadInputException(
        analysis.flow().source()
            + ": the constraints form a cycle, "
            + IntStream.rangeClosed(0, cycle.size())
                .mapToObj(i -> cycle.get(i % cycle.size()).toString())
                .collect(Collectors.joining(" before "))
            + (reasons.isEmpty() ? "" : " (" + String.join("; ", reasons) + ")")
            + "; remove a 'before' mark",
        cause);
  }
}
