package flowopt.profile.check;

import flowopt.ktr.Names;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The first way in which one target would notice a change of plan. It quotes no row value. */
public final class Difference {
  private final String target;
  private final OptionalLong row;
  private final @Nullable String field;
  private final String what;

  Difference(String target, OptionalLong row, @Nullable String field, String what) {
    this.target = target;
    this.row = row;
    this.field = field;
    this.what = what;
  }

  Difference(String target, String what) {
    this(target, OptionalLong.empty(), null, what);
  }

  public String target() {
    return target;
  }

  /** Counted from 1 among the target's input rows. Empty if settings or columns differ. */
  public OptionalLong row() {
    return row;
  }

  public Optional<String> field() {
    return Optional.ofNullable(field);
  }

  public String what() {
    return what;
  }

  @Override
  public String toString() {
    return "target "
        + Names.quote(target)
        + (row.isPresent() ? ", row " + row.getAsLong() : "")
        + (field == null ? "" : ", field " + Names.quote(field))
        + ": "
        + what;
  }
}
