package flowopt.analysis.equivalence;

import flowopt.analysis.Analysis;
import flowopt.analysis.AssertedFact;
import flowopt.analysis.Objection;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Digest;
import flowopt.steps.StepFacts;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A row's array has some slots to spare, by which steps added fields to it and in what order. Code
 * that writes to them without asking must find as many as before.
 */
final class SpareSlots {
  private SpareSlots() {}

  static Optional<Objection> stay(Meaning before, Meaning after) {
    if (after.analysis.steps().stream().noneMatch(step -> reliesOnThem(after, step))) {
      return Optional.empty();
    }
    Map<String, String> were = atEachStep(before.analysis);
    Map<String, String> are = atEachStep(after.analysis);
    return after.analysis.steps().stream()
        .filter(step -> reliesOnThem(after, step))
        .filter(step -> !Objects.equals(were.get(step.key()), are.get(step.key())))
        .findFirst()
        .flatMap(
            step ->
                Objection.unless(
                    step,
                    AssertedFact.NEVER_FAILS,
                    step + " may rely on the spare room in its rows, which would change"));
  }

  private static boolean reliesOnThem(Meaning meaning, Step step) {
    StepFacts facts = meaning.analysis.facts(step);
    return facts.mayUseSpareSlots() && !facts.neverFails();
  }

  /** What decides the length of the arrays that each step gets, by the step's key. */
  private static Map<String, String> atEachStep(Analysis analysis) {
    Map<String, String> arriving = new HashMap<>();
    Map<String, String> leaving = new HashMap<>();
    for (Step step : analysis.steps()) {
      Set<String> inputs = new TreeSet<>();
      for (Hop hop : analysis.mainInputs(step)) {
        inputs.add(Objects.requireNonNull(leaving.get(hop.from().key())));
      }
      String in = inputs.size() == 1 ? inputs.iterator().next() : Digest.of(inputs);
      arriving.put(step.key(), in);
      leaving.put(step.key(), behind(analysis.facts(step), in));
    }
    return arriving;
  }

  /** A Select values that lists its fields leaves no slot to spare. */
  private static String behind(StepFacts facts, String in) {
    if (facts.carrier().isPresent() && facts.worksRowByRow()) {
      return "";
    }
    return facts.changesFields()
        ? Digest.of(in, facts.step().key(), facts.output().columns().size())
        : in;
  }
}
