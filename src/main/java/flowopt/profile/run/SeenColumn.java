package flowopt.profile.run;

import java.io.Serializable;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column as a running step wrote it. */
public final class SeenColumn implements Serializable {
  private static final long serialVersionUID = 1L;

  /** What changes how a column's values are read or compared. */
  public enum Flag {
    /** Still the bytes of the input, converted by whoever reads it. */
    LAZY,
    CASE_INSENSITIVE,
    DESCENDING,
    COLLATED,
    TRIMMED
  }

  private final String name;
  private final String type;
  private final EnumSet<Flag> flags = EnumSet.noneOf(Flag.class);

  public SeenColumn(String name, String type, Set<Flag> flags) {
    this.name = name;
    this.type = type;
    this.flags.addAll(flags);
  }

  public String name() {
    return name;
  }

  /** Kettle's name of the type, as a .ktr spells it: String, Integer, BigNumber and so on. */
  public String type() {
    return type;
  }

  public Set<Flag> flags() {
    return Collections.unmodifiableSet(flags);
  }

  public boolean is(Flag flag) {
    return flags.contains(flag);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof SeenColumn)) {
      return false;
    }
    SeenColumn that = (SeenColumn) other;
    return name.equals(that.name) && type.equals(that.type) && flags.equals(that.flags);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type, flags);
  }

  @Override
  public String toString() {
    return name + ":" + type + (flags.isEmpty() ? "" : flags);
  }
}
