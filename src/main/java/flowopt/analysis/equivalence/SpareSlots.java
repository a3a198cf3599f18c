package flowopt.analysis.equivalence;

import flowopt.analysis.AssertedFact;
import flowopt.analysis.Objection;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Digest;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * A row's array has some slots to spare, by which steps added fields to it and in what order. Code
 * that writes to them without asking must find as many as before. A step that reads them also
 * notices which rows a sort has spilled or a join has paired, since those get other arrays.
 */
final class SpareSlots {
  private SpareSlots() {}

  static Optional<Objection> stay(Meaning before, Meaning after) {
    Optional<Step> reader = firstChanged(before, after, StepFacts::seesSpareSlots, true);
    if (reader.isPresent()) {
      return Objection.because(
          reader.get() + " reads the spare room in its rows, which would change");
    }
    return firstChanged(
            before, after, facts -> facts.mayUseSpareSlots() && !facts.neverFails(), false)
        .flatMap(
            step ->
                Objection.unless(
                    step,
                    AssertedFact.NEVER_FAILS,
                    step + " may rely on the spare room in its rows, which would change"));
  }

  private static Optional<Step> firstChanged(
      Meaning before, Meaning after, Predicate<StepFacts> notices, boolean rowsCount) {
    List<Step> steps = new ArrayList<>(after.analysis.steps());
    steps.removeIf(step -> !notices.test(after.analysis.facts(step)));
    if (steps.isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> were = atEachStep(before, rowsCount);
    Map<String, String> are = atEachStep(after, rowsCount);
    return steps.stream()
        .filter(step -> !Objects.equals(were.get(step.key()), are.get(step.key())))
        .findFirst();
  }

  /** What decides the length of the arrays that each step gets, by the step's key. */
  private static Map<String, String> atEachStep(Meaning meaning, boolean rowsCount) {
    Map<String, String> arriving = new HashMap<>();
    Map<String, String> leaving = new HashMap<>();
    for (Step step : meaning.analysis.steps()) {
      Set<String> inputs = new TreeSet<>();
      for (Hop hop : meaning.analysis.mainInputs(step)) {
        inputs.add(Objects.requireNonNull(leaving.get(hop.from().key())));
      }
      String in = inputs.size() == 1 ? inputs.iterator().next() : Digest.of(inputs);
      arriving.put(step.key(), in);
      leaving.put(step.key(), behind(meaning.sightOf(step).get(), in, rowsCount));
    }
    return arriving;
  }

  private static String behind(Sight sight, String in, boolean rowsCount) {
    StepFacts facts = sight.facts;
    String own = Digest.of(facts.step().key(), facts.output().columns().size());
    if (facts.carrier().isPresent() && facts.isUnderstood()) {
      // Both make new arrays: a Select values with no slot to spare, a grouping step with some.
      return facts.worksRowByRow() ? "" : own;
    }
    if (rowsCount && !facts.worksRowByRow()) {
      return Digest.of(in, own, sight.arrivalIds());
    }
    return facts.changesFields() ? Digest.of(in, own) : in;
  }
}
