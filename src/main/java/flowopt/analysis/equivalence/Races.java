package flowopt.analysis.equivalence;

import flowopt.analysis.Analysis;
import flowopt.analysis.Objection;
import flowopt.analysis.Placement;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** All steps run at once, and no rewrite may let two of them race that did not. */
final class Races {
  private Races() {}

  /** A flow may rely on a sort to let one step finish before another starts. */
  static Optional<Objection> withWriters(Meaning before, Meaning after) {
    return Equivalence.atEachStep(
        before,
        after,
        (old, now) -> {
          Step step = now.facts.step();
          if (before.analysis.placement().readsWhatMayChange(old.facts.step())
              && !now.timing.holders.equals(old.timing.holders)) {
            return Objection.racesWithWriter(step, "other steps would hold rows back");
          }
          if (old.facts.resetsCollator() && !now.timing.holders.equals(old.timing.holders)) {
            return Objection.because(step + " could reset a collator that earlier steps still use");
          }
          if (now.timing.finished.equals(old.timing.finished)) {
            return Optional.empty();
          }
          return old.timing.finished.stream()
              .filter(
                  key ->
                      !now.timing.finished.contains(key)
                          && after.analysis.flow().find(key).isPresent())
              .sorted()
              .map(key -> before.analysis.facts(before.analysis.flow().step(key)))
              .filter(earlier -> interfere(before, earlier, old.facts))
              .findFirst()
              .flatMap(
                  earlier ->
                      Objection.because(
                          earlier.step()
                              + " would no longer finish before "
                              + step
                              + " gets rows"));
        });
  }

  private static boolean interfere(Meaning meaning, StepFacts earlier, StepFacts later) {
    Placement placement = meaning.analysis.placement();
    if (earlier.mayShareFormatter() && later.mayShareFormatter()) {
      return true;
    }
    if (earlier.effectReason().isPresent()) {
      return later.effectReason().isPresent()
          || later.readsFiles()
          || placement.readsWhatMayChange(later.step());
    }
    return (earlier.readsFiles() && later.changesFiles())
        || (placement.readsWhatMayChange(earlier.step()) && !later.tablesWritten().isEmpty());
  }

  /** Kettle has one formatter for a date's text, and a router gives all its targets one layout. */
  static Optional<Objection> overSharedObjects(Meaning before, Meaning after) {
    if (formatterUsers(after.analysis) > Math.max(1, formatterUsers(before.analysis))) {
      return Objection.because(
          "it matches the text of what may be a date, which goes wrong in two threads at once");
    }
    return Equivalence.atEachStep(
        before,
        after,
        (old, now) -> {
          Step step = now.facts.step();
          if (now.facts.racesWithItsCopies() && !step.copies().equals(old.facts.step().copies())) {
            return Objection.because(
                "the copies of " + step + " would overwrite each other's state");
          }
          return editsSharedLayout(after.analysis, now.facts)
                  && !editsSharedLayout(before.analysis, old.facts)
              ? Objection.because(step + " would change metadata that other steps use too")
              : Optional.empty();
        });
  }

  private static int formatterUsers(Analysis analysis) {
    return analysis.steps().stream()
        .filter(step -> analysis.facts(step).mayShareFormatter())
        .mapToInt(step -> analysis.hasOneCopy(step) ? 1 : 2)
        .sum();
  }

  private static boolean editsSharedLayout(Analysis analysis, StepFacts facts) {
    if (!facts.editsItsInput()) {
      return false;
    }
    List<Hop> edited = new ArrayList<>(analysis.flow().inputs(facts.step()));
    edited.removeIf(hop -> facts.lookup().isPresent() && !analysis.isInfoHop(hop));
    return edited.size() > 1
        || edited.stream().anyMatch(hop -> analysis.placement().routes(hop.from()));
  }
}
