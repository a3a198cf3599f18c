package flowopt.rewrite;

import flowopt.ktr.Element;
import flowopt.steps.Column;
import flowopt.steps.Read;
import flowopt.steps.Schema;
import flowopt.steps.StepFacts;
import flowopt.steps.Value;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lets a step find its fields where they have other names. */
final class Renames {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("\\P{javaJavaIdentifierPart}+");

  private Renames() {}

  /** The step's settings for a new place. Empty if a value is missing there, or named in code. */
  static Optional<Element> follow(StepFacts facts, Function<Value, Optional<Column>> columnOf) {
    Element xml = facts.step().xml();
    for (Read read : facts.reads()) {
      Optional<Column> column = columnOf.apply(read.value());
      boolean renamed = column.isPresent() && !column.get().key().equals(read.column().key());
      if (!column.isPresent() || (renamed && !read.tag().isPresent())) {
        return Optional.empty();
      }
      if (renamed) {
        xml = xml.replace(read.tag().get(), read.tag().get().withText(column.get().name()));
      }
    }
    return Optional.of(xml);
  }

  /** Whether a step that was declared afresh reads the same values, and is no less safe. */
  static boolean readsTheSame(StepFacts was, StepFacts now) {
    return isAsSafe(was, now)
        && now.reads().stream()
            .map(Read::value)
            .collect(Collectors.toSet())
            .equals(was.reads().stream().map(Read::value).collect(Collectors.toSet()));
  }

  static boolean isAsSafe(StepFacts was, StepFacts now) {
    return !now.fixedReason().isPresent()
        && (was.throwReason().isPresent() || !now.throwReason().isPresent())
        && now.worksRowByRow() == was.worksRowByRow()
        && !mayMeetNewColumn(was, now);
  }

  /**
   * Whether an unlisted column that was removed ahead of the step may now give a word of its code
   * another meaning. A column named month hides the function, whatever else could fail before.
   */
  private static boolean mayMeetNewColumn(StepFacts was, StepFacts now) {
    Schema input = now.input();
    return input.isOpen()
        && BETWEEN_WORDS
            .splitAsStream(now.step().xml().toString())
            .filter(word -> !word.isEmpty() && now.isSensitiveTo(word) && !input.lists(word))
            .anyMatch(word -> input.find(word).isPresent() && !was.input().find(word).isPresent());
  }
}
