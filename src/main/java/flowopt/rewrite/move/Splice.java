package flowopt.rewrite.move;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.analysis.Placement;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.rewrite.Rewiring;
import flowopt.steps.StepFacts;
import flowopt.steps.catalog.NewSteps;
import flowopt.steps.field.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Replaces the hops of one chain, changing as few as it can. */
public final class Splice {
  private final Rewiring edits;
  private final Chain chain;
  private final Analysis analysis;

  public Splice(Rewiring edits, Chain chain) {
    this.edits = edits;
    this.chain = chain;
    analysis = chain.analysis();
  }

  /** Returns the step at which rows must now enter. */
  public Step lay(List<Step> steps) {
    if (steps.isEmpty() && !canBridge()) {
      Step junction = NewSteps.dummy(edits.freeName("Junction"));
      edits.put(junction);
      return lay(Collections.singletonList(junction));
    }
    List<Hop> spare = new ArrayList<>();
    for (Step step : chain.steps().subList(0, chain.steps().size() - 1)) {
      spare.add(analysis.liveOutputs(step).get(0));
    }
    List<Step[]> missing = new ArrayList<>();
    for (int i = 0; i + 1 < steps.size(); i++) {
      Step from = steps.get(i);
      Step to = steps.get(i + 1);
      Optional<Hop> own =
          spare.stream().filter(hop -> hop.from().key().equals(from.key())).findAny();
      if (own.isPresent()) {
        spare.remove(own.get());
        edits.setTo(own.get(), to);
      } else {
        missing.add(new Step[] {from, to});
      }
    }
    for (Step[] pair : missing) {
      follow(pair[0], pair[1]);
      if (spare.isEmpty()) {
        edits.connect(pair[0], pair[1]);
      } else {
        edits.redirect(spare.remove(0), pair[0], pair[1]);
      }
    }
    spare.forEach(edits::disconnect);
    return steps.isEmpty() ? bridge() : leaveFrom(steps);
  }

  private Step leaveFrom(List<Step> steps) {
    Step last = steps.get(steps.size() - 1);
    chain.exits().forEach(exit -> edits.setFrom(exit, last));
    follow(last, chain.exits().get(0).to());
    if (chain.fansOut() && last.distributes() != chain.last().distributes()) {
      edits.put(edits.current(last).distributing(chain.last().distributes()));
    }
    return steps.get(0);
  }

  /** Points the working target of a step of the chain, if it names one, at its new successor. */
  private void follow(Step step, Step successor) {
    for (Step member : chain.steps()) {
      if (member.key().equals(step.key())) {
        edits.relink(member, analysis.liveOutputs(member).get(0).to(), successor);
      }
    }
  }

  /** Whether the entries can lead straight to the step after the chain, with no Dummy between. */
  private boolean canBridge() {
    Hop exit = chain.exits().get(0);
    StepFacts next = analysis.facts(exit.to());
    List<Hop> entries = chain.entries();
    boolean ownHops =
        analysis.flow().inputs(exit.to()).stream()
            .noneMatch(hop -> entries.stream().anyMatch(in -> in.from().equals(hop.from())));
    List<Schema> streams =
        entries.stream().map(hop -> analysis.stream(hop).schema()).collect(Collectors.toList());
    boolean canMerge =
        !next.namesInput(exit.from().key())
            && next.isUnderstood()
            && !next.rebuildsRow()
            && analysis.mainInputs(exit.to()).size() == 1
            && !Placement.readByEachInput(next, streams).isPresent();
    boolean editsMetadata =
        next.editsItsInput() && (analysis.isInfoHop(exit) || !next.lookup().isPresent());
    boolean sharedOrMixed =
        entries.size() > 1 || analysis.placement().routes(entries.get(0).from());
    return !chain.fansOut()
        && !(editsMetadata && sharedOrMixed)
        && ownHops
        && isPlain(exit)
        && entries.stream().allMatch(this::isPlain)
        && (entries.size() == 1 || canMerge);
  }

  /** Whether another hop between other steps would have the same role. */
  private boolean isPlain(Hop hop) {
    StepFacts receiver = analysis.facts(hop.to());
    boolean byPosition =
        analysis.flow().inputs(hop.to()).size() > 1
            && receiver.fixedReason().isPresent()
            && !receiver.join().isPresent()
            && !receiver.concatenates();
    return !byPosition
        && !analysis.isErrorHop(hop)
        && analysis.hasOneCopy(hop.from())
        && analysis.hasOneCopy(hop.to());
  }

  private Step bridge() {
    Hop exit = chain.exits().get(0);
    edits.disconnect(exit).relink(exit.to(), exit.from(), chain.entries().get(0).from());
    return exit.to();
  }
}
