package flowopt.analysis.equivalence;

import flowopt.analysis.AssertedFact;
import flowopt.analysis.Objection;
import flowopt.ktr.Step;
import flowopt.steps.Digest;
import flowopt.steps.Lookup;
import flowopt.steps.RowOrder;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How a lookup or a join finds a row's partners among other rows. */
final class Match {
  final Term term;
  private final String base;
  private final Set<String> keysNeverNull = new HashSet<>();

  Match(Term term, String base) {
    this.term = term;
    this.base = base;
  }

  static Match of(Meaning meaning, StepFacts facts, Lookup lookup, Relation in, Relation info) {
    Step step = facts.step();
    List<Operand> keys = operands(facts, lookup.keys(), in);
    List<Operand> infoKeys = operands(facts, lookup.infoKeys(), info);
    Optional<Objection> obstacle =
        whyModeMatters(meaning, step, keys, infoKeys, lookup.isByValue());
    meaning.noteSettings(step, obstacle);
    if (!obstacle.isPresent()) {
      keys.replaceAll(Match::asValue);
      infoKeys.replaceAll(Match::asValue);
    }
    // Of several rows with one key, a lookup keeps the last.
    boolean unique = meaning.holds(step, AssertedFact.ONE_ROW_PER_KEY);
    String operation =
        Digest.of(
            obstacle.isPresent() ? facts.common().operation() + facts.mode() : "",
            info.rows.id(),
            info.order.seen(unique ? RowOrder.UNSEEN : RowOrder.DECISIVE),
            infoKeys);
    Match match = new Match(new Term(operation, keys, true, step.toString()), in.rows.base);
    if (unique) {
      infoKeys.forEach(key -> match.keysNeverNull.add(key.cell.term.id));
    }
    return match;
  }

  static List<Operand> operands(StepFacts facts, List<Column> keys, Relation side) {
    List<Operand> operands = new ArrayList<>();
    keys.forEach(
        key ->
            operands.add(
                new Operand(key.name(), side.cell(key), facts.common().ignoredOf(key.value()))));
    return operands;
  }

  private static Operand asValue(Operand key) {
    Set<Aspect> ignored = Aspect.allBut(Aspect.TYPE, Aspect.STORAGE);
    if (key.cell.shape.has(Trait.LAZY)) {
      ignored.removeAll(Aspect.FORMAT);
    }
    return new Operand(key.name, key.cell, ignored);
  }

  /** Comparing, hashing and packing find the same partners only if equal keys are identical. */
  private static Optional<Objection> whyModeMatters(
      Meaning meaning, Step step, List<Operand> keys, List<Operand> infoKeys, boolean byValue) {
    String reason = step + " could find other keys equal, such as null and empty text";
    boolean wasJoin = meaning.reading.isJoinAsLookup(step);
    boolean plain = true;
    boolean mayBeEmpty = false;
    for (int i = 0; i < keys.size(); i++) {
      Shape own = keys.get(i).cell.shape.with(Trait.LAZY, false);
      Shape other = infoKeys.get(i).cell.shape.with(Trait.LAZY, false);
      if (!byValue || own.type() != other.type() || own.type() == FieldType.UNKNOWN) {
        return Objection.because(reason);
      }
      plain &= isExactUnlessEmpty(own) && isExactUnlessEmpty(other);
      mayBeEmpty |= !own.equalMeansIdentical() || !other.equalMeansIdentical();
    }
    if (!plain && !(wasJoin && meaning.holds(step, AssertedFact.EXACT_KEYS))) {
      return wasJoin
          ? Objection.unless(
              step, AssertedFact.EXACT_KEYS, "a lookup neither ignores case nor trims")
          : Objection.because(reason);
    }
    return mayBeEmpty && !meaning.holds(step, AssertedFact.ONE_ROW_PER_KEY)
        ? Objection.unless(step, AssertedFact.ONE_ROW_PER_KEY, reason)
        : Optional.empty();
  }

  private static boolean isExactUnlessEmpty(Shape key) {
    boolean plainText = key.type() == FieldType.STRING && !key.mayTrim();
    return (plainText ? key.with(Trait.EXACT) : key).equalMeansIdentical()
        && !key.has(Trait.COLLATED);
  }

  /** The test that a row has a partner. */
  Term found() {
    return term.then("found", Collections.emptyList());
  }

  /** The partner's cell, which is null without a partner. */
  Cell fetched(Cell source, boolean sharesObjects) {
    Term value = term.then(base + source.term.id, Collections.emptyList());
    value.presence = keysNeverNull.contains(source.term.id) ? found() : null;
    return new Cell(value, sharesObjects ? source.shape.shared() : source.shape.withFreshObjects());
  }
}
