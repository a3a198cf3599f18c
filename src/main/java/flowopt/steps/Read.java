package flowopt.steps;

import flowopt.ktr.Element;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An input column on which a step depends. */
public final class Read {
  private final Column column;
  private final @Nullable Element tag;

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

  /** The tag to change if the column comes under another name. Code has none. */
  public Optional<Element> tag() {
    return Optional.ofNullable(tag);
  }
}
