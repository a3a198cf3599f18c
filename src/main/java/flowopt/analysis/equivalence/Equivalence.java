package flowopt.analysis.equivalence;

import flowopt.analysis.Analysis;
import flowopt.analysis.Objection;
import flowopt.ktr.Step;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a changed flow keeps the promise of an original one.
 *
 * <p>{@code lookup > filter > out} and {@code filter > lookup > out} pass if the filter reads
 * nothing that the lookup adds: {@code out} gets the source's rows that pass one test, with the
 * same term in each column. With an Add sequence in the lookup's place they do not, since its term
 * names the rows that it numbers.
 */
public final class Equivalence {
  /** Each gives the reason against a change, in this order. */
  private static final List<BiFunction<Meaning, Meaning, Optional<Objection>>> CLAUSES =
      Arrays.asList(
          Wiring::starts,
          Anchors::stay,
          Anchors::seeTheSame,
          (before, after) -> after.risks.beyond(before.risks),
          Wiring::declaredFields,
          Wiring::safeMode,
          Wiring::writtenRows,
          Connections::stay,
          Connections::forListing,
          HeldRows::stay,
          SpareSlots::stay,
          Footprint::memory,
          Races::withWriters,
          Races::overSharedObjects,
          SharedMetadata::parsers,
          SharedMetadata::collators,
          Hangs::room);

  private final Analysis original;
  private final ToDoubleFunction<Step> expectedRows;
  private @Nullable Meaning meaning;

  /** The function gives the rows that reach a step of the original in a full run. */
  public Equivalence(Analysis original, ToDoubleFunction<Step> expectedRows) {
    this.original = original;
    this.expectedRows = expectedRows;
  }

  /** Empty only if the changed flow is shown to be as good as the original. */
  public Optional<Objection> objectionTo(Analysis changed) {
    Set<String> joins = new HashSet<>();
    for (Step step : changed.steps()) {
      boolean wasJoin =
          original.flow().find(step.name()).flatMap(old -> original.facts(old).join()).isPresent();
      if (wasJoin && changed.facts(step).lookup().isPresent()) {
        joins.add(step.key());
      }
    }
    Meaning before =
        joins.isEmpty()
            ? usualMeaning()
            : new Meaning(original, new Reading(original, expectedRows, joins));
    Meaning after = new Meaning(changed, before.reading);
    for (BiFunction<Meaning, Meaning, Optional<Objection>> clause : CLAUSES) {
      Optional<Objection> objection = clause.apply(before, after);
      if (objection.isPresent()) {
        return objection;
      }
    }
    return Optional.empty();
  }

  private Meaning usualMeaning() {
    if (meaning == null) {
      meaning = new Meaning(original, new Reading(original, expectedRows, Collections.emptySet()));
    }
    return meaning;
  }

  /** The first objection to a step that both flows have, given its earlier and its later sight. */
  static Optional<Objection> atEachStep(
      Meaning before, Meaning after, BiFunction<Sight, Sight, Optional<Objection>> objection) {
    for (Step step : after.analysis.steps()) {
      Optional<Objection> hold =
          before.sightOf(step).flatMap(old -> objection.apply(old, after.sightOf(step).get()));
      if (hold.isPresent()) {
        return hold;
      }
    }
    return Optional.empty();
  }
}
