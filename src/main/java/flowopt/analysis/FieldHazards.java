package flowopt.analysis;

import flowopt.ktr.Names;
import flowopt.steps.Carrier;
import flowopt.steps.Read;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.Value;
import java.util.Optional;

/** The half of {@link Commutation} that is about fields. */
final class FieldHazards {
  private FieldHazards() {}

  static Optional<Objection> between(Task first, Task second) {
    for (Column column : first.facts().created()) {
      if (second.facts().mentioned().contains(column.value())
          || mayUseRenamed(first, second, column)) {
        return Objection.because(second + " uses " + column + ", which " + first + " writes");
      }
    }
    for (Read read : first.facts().reads()) {
      if (destroys(second.facts(), read.value())) {
        return Objection.because(
            first + " reads " + read.column() + ", which " + second + " changes or removes");
      }
    }
    Optional<Objection> hold = seenBy(first, second);
    hold = hold.isPresent() ? hold : seenBy(second, first);
    hold = hold.isPresent() ? hold : sharedName(first, second);
    return hold.isPresent() ? hold : fieldList(first, second);
  }

  /**
   * If an unlisted field is called x, Kettle calls a new one x_1. Behind a field list that looks
   * like a column of the source.
   */
  private static boolean mayUseRenamed(Task first, Task second, Column added) {
    return first.facts().input().isOpen()
        && second.facts().mentioned().stream()
            .anyMatch(value -> Names.isNumbered(value.fieldKey(), added.key()));
  }

  private static boolean destroys(StepFacts step, Value value) {
    return !step.onlyAdds()
        && step.input().holding(value).isPresent()
        && !step.output().holding(value).isPresent();
  }

  /** Whether one step would notice what the other does to the row, in either order. */
  private static Optional<Objection> seenBy(Task reader, Task writer) {
    StepFacts changes = writer.facts();
    if (!changes.changesFields()) {
      return Optional.empty();
    }
    if (reader.facts().readsAll()) {
      return Objection.because(reader + " works on all fields, and " + writer + " changes them");
    }
    for (Read read : reader.facts().reads()) {
      if (changes.converted().contains(read.value())
          && reader.facts().notices(read.column(), Aspect.STORAGE)) {
        return Objection.because(writer + " ends the lazy conversion of " + read.column());
      }
      if (!read.canBeRenamed() && changes.touchedNames().contains(read.column().key())) {
        return Objection.because(
            reader + " knows " + read.column() + " by a name that " + writer + " gives or takes");
      }
    }
    for (Column column : changes.altered()) {
      if (reader.facts().isSensitiveTo(column.name())) {
        return Objection.because("the code of " + reader + " mentions " + column);
      }
    }
    return Optional.empty();
  }

  private static Optional<Objection> sharedName(Task first, Task second) {
    boolean open = first.facts().input().isOpen() || second.facts().input().isOpen();
    for (String name : first.facts().touchedNames()) {
      for (String other : second.facts().touchedNames()) {
        // If an unlisted field has the name x, Kettle calls a new one x_1.
        if (name.equals(other)
            || (open && (Names.isNumbered(name, other) || Names.isNumbered(other, name)))) {
          return Objection.because("both add, change or remove a field named " + Names.quote(name));
        }
      }
    }
    return Optional.empty();
  }

  /** A step that keeps only the fields it lists can be passed upwards, by listing more. */
  private static Optional<Objection> fieldList(Task first, Task second) {
    StepFacts list = first.facts();
    StepFacts mover = second.facts();
    if (mover.carrier().isPresent() && list.changesFields()) {
      return Objection.because(second + " lists the fields that are left after " + first);
    }
    Optional<Carrier> carrier = list.carrier();
    if (!carrier.isPresent() || !mover.changesFields()) {
      return Optional.empty();
    }
    for (Column column : mover.altered()) {
      if (!mover.output().lists(column.name())) {
        return Objection.because(
            second + " removes or renames " + column + ", which " + first + " lists");
      }
    }
    for (String name : mover.touchedNames()) {
      if (!mover.input().lists(name) && list.input().find(name).isPresent()) {
        return Objection.because(
            "a field named " + Names.quote(name) + " may exist until " + first + " removes it");
      }
    }
    for (Column column : mover.created()) {
      if (!mover.input().lists(column.name())
          && !carrier.get().carry(first.step(), column).isPresent()) {
        return Objection.because(first + " cannot pass " + column + " on unchanged");
      }
    }
    return Optional.empty();
  }
}
