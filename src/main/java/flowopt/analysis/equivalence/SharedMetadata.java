package flowopt.analysis.equivalence;

import flowopt.analysis.Analysis;
import flowopt.analysis.Objection;
import flowopt.analysis.Placement;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Digest;
import flowopt.steps.Parsers;
import flowopt.steps.StepFacts;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape.Trait;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** What one step sets in a field's metadata, and other steps find there. */
final class SharedMetadata {
  private SharedMetadata() {}

  /** A step that names its targets hands them its own metadata, with one parser for each field. */
  static Optional<Objection> parsers(Meaning before, Meaning after) {
    return clashes(before).equals(clashes(after))
        ? Optional.empty()
        : Objection.because(
            "a filter's targets share its parser, and two steps may parse one field as two kinds of number");
  }

  /** Each pair of steps that want different things of one parser, with the rows that they get. */
  private static Set<String> clashes(Meaning meaning) {
    Analysis analysis = meaning.analysis;
    Set<String> clashes = new HashSet<>();
    for (Step one : analysis.steps()) {
      analysis
          .facts(one)
          .parsed()
          .forEach(
              (value, type) -> {
                for (Step other : analysis.steps()) {
                  FieldType wanted = analysis.facts(other).parsed().get(value);
                  if (wanted != null
                      && !other.equals(one)
                      && Parsers.clash(type, wanted)
                      && !Collections.disjoint(owners(analysis, one), owners(analysis, other))) {
                    clashes.add(
                        Digest.of(one.key(), other.key(), meaning.sightOf(one).get().rows.id()));
                  }
                }
              });
    }
    return clashes;
  }

  /** The keys of the step, and of those before it whose metadata it may get. */
  private static Set<String> owners(Analysis analysis, Step step) {
    Set<String> owners = new HashSet<>();
    owners.add(step.key());
    for (Hop hop : analysis.flow().inputs(step)) {
      if (Placement.namesTargets(analysis.facts(hop.from()))) {
        owners.addAll(owners(analysis, hop.from()));
      }
    }
    return owners;
  }

  /**
   * All copies of a field have one collator, on any branch and under any name, and each sort of one
   * of them sets its strength. So all that compares by it must run just when it did.
   */
  static Optional<Objection> collators(Meaning before, Meaning after) {
    Analysis analysis = before.analysis;
    if (analysis.steps().stream().noneMatch(step -> analysis.facts(step).collates())
        || analysis.steps().stream().filter(step -> sortsText(analysis.facts(step))).count() < 2) {
      return Optional.empty();
    }
    return usersOfCollators(before).equals(usersOfCollators(after))
        ? Optional.empty()
        : Objection.because("two sorts of text may share a collator, and each sets its strength");
  }

  private static boolean sortsText(StepFacts facts) {
    return facts.collates() || facts.sortKeys().stream().anyMatch(key -> key.type().mayBeText());
  }

  private static Set<String> usersOfCollators(Meaning meaning) {
    Set<String> users = new HashSet<>();
    for (Step step : meaning.analysis.steps()) {
      Sight sight = meaning.sightOf(step).get();
      if (sortsText(sight.facts)
          || sight.facts.reads().stream()
              .anyMatch(read -> read.column().shape().has(Trait.COLLATED))) {
        users.add(Digest.of(step.key(), sight.timing.holders));
      }
    }
    return users;
  }
}
