package flowopt.analysis.equivalence;

import flowopt.analysis.Analysis;
import flowopt.analysis.Listing;
import flowopt.analysis.Objection;
import flowopt.analysis.Topology;
import flowopt.ktr.Hop;
import flowopt.ktr.Step;
import flowopt.steps.Digest;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What Kettle makes of the hops and the declared fields, before any row flows. */
final class Wiring {
  private static final Set<Aspect> UNCHECKED = Aspect.allBut(Aspect.TYPE, Aspect.STORAGE);

  private Wiring() {}

  /** A step that copies its rows to several hops counts each row once for each of them. */
  static Optional<Objection> writtenRows(Meaning before, Meaning after) {
    return Equivalence.atEachStep(
        before,
        after,
        (old, now) ->
            old.facts.mayCountWrittenRows() && !writesOf(before, old).equals(writesOf(after, now))
                ? Objection.because(
                    now.facts.step() + " may number its rows by how many hops get a copy")
                : Optional.empty());
  }

  private static List<String> writesOf(Meaning meaning, Sight sight) {
    Step step = sight.facts.step();
    List<String> copies = new ArrayList<>();
    meaning.analysis.flow().outputs(step).forEach(hop -> copies.add(hop.to().copies()));
    Collections.sort(copies);
    boolean once =
        step.distributes()
            || (copies.size() == 1
                && meaning.analysis.hasOneCopy(meaning.analysis.flow().outputs(step).get(0).to()));
    return once ? Collections.emptyList() : copies;
  }

  /** A step whose last disabled hop goes comes to run. */
  static Optional<Objection> starts(Meaning before, Meaning after) {
    Set<Step> were = before.analysis.flow().started();
    Set<Step> are = after.analysis.flow().started();
    return Equivalence.atEachStep(
        before,
        after,
        (old, now) -> {
          boolean starts = are.contains(now.facts.step());
          return starts == were.contains(old.facts.step())
              ? Optional.empty()
              : Objection.because(
                  now.facts.step()
                      + (starts
                          ? " would lose its disabled hops, and Kettle would then run it"
                          : " would no longer run"));
        });
  }

  /**
   * A step that asks for its input's fields fails if one before it misses a field that it names.
   */
  static Optional<Objection> declaredFields(Meaning before, Meaning after) {
    Analysis analysis = after.analysis;
    Listing listing = analysis.placement().listing();
    for (Step step : analysis.steps()) {
      StepFacts facts = analysis.facts(step);
      boolean isNew =
          !before.analysis.flow().find(step.name()).filter(old -> old.is(step.type())).isPresent();
      if (isNew
          && listing.isPartial(step)
          && (facts.removesFields() || facts.lookup().isPresent())) {
        for (Step later : Topology.downstream(analysis.flow(), step)) {
          if (listing.needsRows(later)) {
            return Objection.because(
                later
                    + " may ask for the fields of "
                    + step
                    + ", and not all of them are declared");
          }
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Safe mode refuses a step whose inputs have other columns, even a Dummy that throws them away.
   */
  static Optional<Objection> safeMode(Meaning before, Meaning after) {
    for (Step step : after.analysis.steps()) {
      List<Hop> hops = after.analysis.mainInputs(step);
      if (hops.size() > 1
          && !after.analysis.facts(step).rebuildsRow()
          && hops.stream().map(hop -> layoutOf(after, hop)).distinct().count() > 1) {
        Sight now = after.sightOf(step).get();
        Map<Hop, Selection> olds =
            before.sightOf(step).map(old -> old.arrivals).orElse(Collections.emptyMap());
        for (Hop hop : hops) {
          Selection rows = Objects.requireNonNull(now.arrivals.get(hop));
          if (olds.entrySet().stream()
              .noneMatch(
                  old ->
                      layoutOf(before, old.getKey()).equals(layoutOf(after, hop))
                          && rows.isWithin(old.getValue()))) {
            return Objection.because(
                "rows with different columns would meet in " + step + ", which fails in safe mode");
          }
        }
      }
    }
    return Optional.empty();
  }

  private static String layoutOf(Meaning meaning, Hop hop) {
    Schema schema = meaning.analysis.stream(hop).schema();
    List<Object> layout = new ArrayList<>();
    schema
        .columns()
        .forEach(column -> layout.add(column.key() + column.shape().seenIgnoring(UNCHECKED)));
    return Digest.of(layout, schema.find("\0").map(Column::value), new TreeSet<>(schema.absent()));
  }
}
