package flowopt.rewrite;

import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Replaces the hops of one chain, changing as few as it can. */
final class Splice {
  private final Rewiring edits;
  private final Chain chain;
  private final Analysis analysis;

  Splice(Rewiring edits, Chain chain) {
    this.edits = edits;
    this.chain = chain;
    analysis = chain.analysis();
  }

  /** Returns the step at which rows must now enter. */
  Step lay(List<Step> steps) {
    if (steps.isEmpty() && !canBridge()) {
      Step junction = Step.create(edits.freeName("Junction"), "Dummy");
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
      String mode = chain.last().distributes() ? "Y" : "N";
      edits.put(new Step(edits.current(last).xml().with("distribute", mode)));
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

  /** Whether the entries can lead straight to the step after the chain. */
  private boolean canBridge() {
    Hop exit = chain.exits().get(0);
    StepFacts next = analysis.facts(exit.to());
    boolean ownHops =
        analysis.flow().inputs(exit.to()).stream()
            .noneMatch(
                hop -> chain.entries().stream().anyMatch(in -> in.from().equals(hop.from())));
    boolean canMerge =
        !next.namesInput(exit.from().key())
            && next.isUnderstood()
            && !next.rebuildsRow()
            && analysis.mainInputs(exit.to()).size() == 1;
    // A router's targets share its metadata, which these two kinds of step write to.
    boolean editsMetadata =
        analysis.isInfoHop(exit) || (exit.to().is("FilterRows") && next.fixedReason().isPresent());
    boolean sharedOrMixed =
        chain.entries().size() > 1 || analysis.placement().routes(chain.entries().get(0).from());
    return !chain.fansOut()
        && !(editsMetadata && sharedOrMixed)
        && ownHops
        && !Rewiring.rigid(analysis, exit).isPresent()
        && chain.entries().stream().noneMatch(entry -> Rewiring.rigid(analysis, entry).isPresent())
        && (chain.entries().size() == 1 || canMerge);
  }

  private Step bridge() {
    Hop exit = chain.exits().get(0);
    edits.disconnect(exit).relink(exit.to(), exit.from(), chain.entries().get(0).from());
    return exit.to();
  }
}
