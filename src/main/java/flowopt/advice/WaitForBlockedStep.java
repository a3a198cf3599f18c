package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.analysis.Topology;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Link;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** "Block this step until steps finish" waits for a step that cannot finish while it waits. */
final class WaitForBlockedStep implements Rule {
  private static final String NAME = "wait-for-blocked-step";

  @Override
  public List<Advice> at(Subject subject, Step waiter) {
    StepFacts facts = subject.analysis.facts(waiter);
    if (!facts.waitsForWatched()) {
      return emptyList();
    }
    Set<Step> later = Topology.downstream(subject.flow, waiter);
    for (Link link : facts.links()) {
      Optional<Advice> advice =
          subject
              .flow
              .find(link.stepKey())
              .flatMap(
                  awaited ->
                      later.contains(awaited)
                          ? Optional.of(circle(waiter, awaited))
                          : backlog(subject, waiter, awaited, later));
      if (advice.isPresent()) {
        return singletonList(advice.get());
      }
    }
    return emptyList();
  }

  private static Advice circle(Step waiter, Step awaited) {
    return new Advice(
            NAME,
            Advice.Kind.HANG,
            waiter.name(),
            waiter
                + " waits for "
                + awaited
                + " to finish, which needs its rows. The run never ends well.",
            "Take " + awaited + " off its list.")
        .bitingAt(0);
  }

  /** The awaited step finishes only after every step that feeds it has handed on all its rows. */
  private static Optional<Advice> backlog(
      Subject subject, Step waiter, Step awaited, Set<Step> later) {
    Set<Step> feeding = Topology.upstream(subject.flow, awaited);
    List<Backlog> backlogs = new ArrayList<>();
    for (Hop hop : unread(subject, waiter, later)) {
      Backlog.on(subject, hop, feeding::contains).ifPresent(backlogs::add);
    }
    if (backlogs.isEmpty()) {
      return Optional.empty();
    }
    Backlog first = Backlog.smallest(backlogs);
    String evidence =
        waiter
            + " reads no row until "
            + awaited
            + " has finished, which takes all rows of "
            + first.origin
            + ". The run hangs once more than about "
            + Words.rows((double) first.rows)
            + " wait ahead of "
            + first.hop.to()
            + "."
            + first.today(subject);
    return Optional.of(
        new Advice(
                NAME, Advice.Kind.HANG, waiter.name(), evidence, Backlog.blockingStepsOn(backlogs))
            .bitingAt(first.rows));
  }

  /** The waiter's inputs, and those of each lookup, join or append that waits for its rows. */
  private static List<Hop> unread(Subject subject, Step waiter, Set<Step> later) {
    List<Hop> hops = new ArrayList<>(subject.flow.inputs(waiter));
    for (Step step : later) {
      List<Hop> inputs = SplitAndRejoin.mayBeLeftUnread(subject, step);
      boolean waitsFirst =
          subject.flow.inputs(step).stream()
              .anyMatch(
                  hop ->
                      later.contains(hop.from())
                          && (!inputs.contains(hop)
                              || inputs.size() == subject.flow.inputs(step).size()));
      inputs.stream().filter(hop -> waitsFirst && !later.contains(hop.from())).forEach(hops::add);
    }
    return hops;
  }
}
