package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.CartesianJoins;
import flowopt.analysis.Topology;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A stream splits, and the step where it rejoins leaves one branch unread until that is full. */
final class SplitAndRejoin implements Rule {
  @Override
  public List<Advice> at(Subject subject, Step join) {
    Set<Step> joins = new LinkedHashSet<>();
    subject.analysis.waits().rings().stream()
        .filter(ring -> ring.joins().contains(join))
        .forEach(ring -> joins.addAll(ring.joins()));
    if (joins.isEmpty()) {
      return emptyList();
    }
    List<Backlog> backlogs = new ArrayList<>();
    for (Hop hop : mayBeLeftUnread(subject, join)) {
      Optional<Backlog> own = Backlog.on(subject, hop, awaitedBeside(subject, hop)::contains);
      (own.isPresent() ? own : crosswise(subject, hop, joins)).ifPresent(backlogs::add);
    }
    if (backlogs.isEmpty()) {
      return emptyList();
    }
    Backlog first = Backlog.smallest(backlogs);
    boolean inStep = backlogs.size() > 1 && backlogs.size() == subject.flow.inputs(join).size();
    String evidence =
        "Rows split at "
            + first.origin
            + " and rejoin at "
            + join
            + (inStep
                ? ". The run hangs if one branch gets about "
                    + Words.rows((double) first.rows)
                    + " ahead of the other."
                : ", which leaves the hop from "
                    + first.hop.from()
                    + " unread while it waits for another. The run hangs once more than about "
                    + Words.rows((double) first.rows)
                    + " wait there."
                    + first.today(subject));
    return singletonList(
        new Advice(
                "split-and-rejoin",
                Advice.Kind.HANG,
                join.name(),
                evidence,
                Backlog.blockingStepsOn(backlogs))
            .bitingAt(first.rows));
  }

  /** The steps that have to go on for the hop's receiver to get its other inputs. */
  private static Set<Step> awaitedBeside(Subject subject, Hop unread) {
    Set<Step> steps = new HashSet<>();
    subject.flow.inputs(unread.to()).stream()
        .filter(hop -> !hop.equals(unread))
        .forEach(hop -> steps.addAll(Topology.upstream(subject.flow, hop.from())));
    return steps;
  }

  /** Two joins, each of which holds up the stream that the other waits for. */
  private static Optional<Backlog> crosswise(Subject subject, Hop unread, Set<Step> joins) {
    Set<Step> awaited = awaitedBeside(subject, unread);
    return joins.stream()
        .filter(other -> !other.equals(unread.to()))
        .flatMap(other -> mayBeLeftUnread(subject, other).stream())
        .filter(
            hop ->
                !Topology.upstream(subject.flow, unread.from()).contains(hop.to())
                    && !Topology.upstream(subject.flow, hop.from()).contains(unread.to()))
        .filter(
            hop ->
                Backlog.on(
                        subject,
                        hop,
                        step ->
                            awaited.contains(step) && !awaitedBeside(subject, hop).contains(step))
                    .isPresent())
        .map(hop -> Backlog.on(subject, unread, awaitedBeside(subject, hop)::contains))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .findFirst();
  }

  /**
   * A lookup reads its lookup rows first, and Append streams its head. A join reads by its keys.
   */
  static List<Hop> mayBeLeftUnread(Subject subject, Step join) {
    StepFacts facts = subject.analysis.facts(join);
    List<Hop> hops = subject.analysis.mainInputs(join);
    Optional<Hop> first = CartesianJoins.inputReadFirst(subject.flow, join);
    if (first.isPresent()) {
      hops.remove(first.get());
      return hops;
    }
    if (subject.flow.inputs(join).stream().noneMatch(hop -> facts.namesInput(hop.from().key()))) {
      return emptyList();
    }
    if (facts.concatenates()) {
      hops.removeIf(hop -> hop.from().key().equals(facts.links().get(0).stepKey()));
    }
    return hops;
  }
}
