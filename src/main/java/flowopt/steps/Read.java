package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.steps.field.Column;
import flowopt.steps.field.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An input column on which a step depends. */
public final class Read {
  private final Column column;
  final @Nullable Element tag;

  Read(Column column, @Nullable Element tag) {
    this.column = column;
    this.tag = tag;
  }

  public Column column() {
    return column;
  }

  public Value value() {
    return column.value();
  }

  /** Whether the step can be told another name for the column. Code cannot. */
  public boolean canBeRenamed() {
    return tag != null;
  }

  /** The step, or an edited copy of it, reading the column by another name. */
  public Optional<Step> renamed(Step step, String name) {
    return Optional.ofNullable(tag)
        .map(old -> new Step(step.xml().replace(old, old.withText(name))));
  }
}
