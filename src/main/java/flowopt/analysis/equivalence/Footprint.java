package flowopt.analysis.equivalence;

import flowopt.analysis.AssertedFact;
import flowopt.analysis.Objection;
import flowopt.ktr.Step;
import flowopt.steps.Link;
import flowopt.steps.field.Schema;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** No step keeps more in memory than it did, however large tomorrow's input is. */
final class Footprint {
  private Footprint() {}

  static Optional<Objection> memory(Meaning before, Meaning after) {
    for (Step step : after.analysis.steps()) {
      Sight now = after.sightOf(step).get();
      Optional<Sight> old = before.sightOf(step);
      boolean gathers = now.facts.keyed().isPresent() || now.facts.blocks();
      // What the user asserted of such a step was said of the rows that it gets now.
      if (gathers && !old.filter(earlier -> now.rows.isAtMost(earlier.rows)).isPresent()) {
        return Objection.because(step + " would get more rows");
      }
      Optional<Objection> growth =
          before.holds(step, AssertedFact.FITS_IN_MEMORY) ? Optional.empty() : growth(old, now);
      if (growth.isPresent()) {
        return growth;
      }
    }
    return Optional.empty();
  }

  private static Optional<Objection> growth(Optional<Sight> old, Sight now) {
    Step step = now.facts.step();
    Optional<String> kept = now.facts.kept();
    boolean ofInfoRows = now.facts.links().stream().anyMatch(link -> link.role() == Link.Role.INFO);
    if (kept.isPresent()
        && !old.filter(
                earlier ->
                    earlier.facts.kept().equals(kept)
                        && earlier.facts.step().copies().equals(step.copies())
                        && (ofInfoRows || now.rows.isWithin(earlier.rows)))
            .isPresent()) {
      return Objection.unless(
          step,
          AssertedFact.FITS_IN_MEMORY,
          step + " would keep " + kept.get() + ", which may not fit in memory");
    }
    Set<String> held = new HashSet<>();
    old.ifPresent(earlier -> earlier.held.forEach(column -> held.add(column.cell.term.id)));
    Schema was = old.map(earlier -> earlier.facts.input()).orElse(Schema.EMPTY);
    Schema is = now.facts.input();
    for (Operand column : now.held) {
      boolean heldUnlisted =
          column.name.isEmpty()
              ? was.isOpen() && is.absent().containsAll(was.absent())
              : was.isOpen()
                  && is.find(column.name)
                      .flatMap(listed -> was.holding(listed.value()))
                      .isPresent();
      if (!held.contains(column.cell.term.id) && !column.cell.shape.isShared() && !heldUnlisted) {
        return Objection.widens(step, Sight.nameOf(column));
      }
    }
    return Optional.empty();
  }
}
