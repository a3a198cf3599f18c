package flowopt.steps;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known about a field's values and metadata. Immutable. */
public final class Shape {
  /** A property of a field. Each one but {@link #EXACT} makes flowopt more careful. */
  public enum Trait {
    /** Held, or perhaps held, as bytes that are converted on each read. */
    LAZY,
    IGNORES_CASE,
    DESCENDING,
    /** Compared by a collator, or with flags that are not known. */
    COLLATED,
    /** Text whose metadata trims each value that is read, even one from another stream. */
    TRIMS,
    /** Text that took over the metadata of another type, on which trimming is not tracked. */
    MAY_TRIM,
    /** Looked up, and declared with another type, which it has if there are no lookup rows. */
    MISDECLARED,
    /** Differs from run to run: a clock, a random number, or anything made from one. */
    VOLATILE,
    /**
     * Values that compare equal are identical, so any of them can stand for its group. Not so for
     * 1.0 and 1.00, or for text that can be empty, since a lookup or a join can add nulls to it.
     */
    EXACT
  }

  /** A field of a step that is not understood. */
  public static final Shape UNKNOWN = of(FieldType.UNKNOWN).with(Trait.LAZY).with(Trait.COLLATED);

  private final FieldType type;
  private final Set<Trait> traits;

  private Shape(FieldType type, Set<Trait> traits) {
    this.type = type;
    this.traits = traits;
  }

  /** Converted values with default comparison. Integers, dates and booleans are exact. */
  public static Shape of(FieldType type) {
    boolean exact =
        type == FieldType.INTEGER || type == FieldType.DATE || type == FieldType.BOOLEAN;
    return new Shape(type, exact ? EnumSet.of(Trait.EXACT) : EnumSet.noneOf(Trait.class));
  }

  public static Shape of(String typeName) {
    return of(FieldType.named(typeName));
  }

  public FieldType type() {
    return type;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public Set<Trait> traits() {
    return Collections.unmodifiableSet(traits);
  }

  public Shape with(Trait trait) {
    return with(trait, true);
  }

  public Shape with(Trait trait, boolean present) {
    if (has(trait) == present) {
      return this;
    }
    Set<Trait> changed = EnumSet.noneOf(Trait.class);
    changed.addAll(traits);
    if (present) {
      changed.add(trait);
    } else {
      changed.remove(trait);
    }
    return new Shape(type, changed);
  }

  /** This shape for a field that has the given trim type in a .ktr. */
  public Shape trimmed(String trimType) {
    return with(Trait.TRIMS, type == FieldType.STRING && trimType.matches("(?i)left|right|both"));
  }

  /** Whether a step may read other text than is stored. */
  public boolean mayTrim() {
    return has(Trait.TRIMS) || has(Trait.MAY_TRIM);
  }

  /** Whether no sort or unknown step has changed how values compare. */
  public boolean comparesPlainly() {
    return !has(Trait.IGNORES_CASE) && !has(Trait.DESCENDING) && !has(Trait.COLLATED);
  }

  /** Whether values that compare equal are identical, under this field's flags. */
  public boolean equalMeansIdentical() {
    // Kettle compares doubles by their bits, so even 0.0 and -0.0 differ.
    return (has(Trait.EXACT) || type == FieldType.NUMBER)
        && !has(Trait.LAZY)
        && (type != FieldType.STRING || (!has(Trait.IGNORES_CASE) && !has(Trait.COLLATED)));
  }

  /** Whether merely fetching a value can throw. */
  public boolean readCanThrow() {
    return type == FieldType.UNKNOWN || (has(Trait.LAZY) && type != FieldType.STRING);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shape
        && type == ((Shape) other).type
        && traits.equals(((Shape) other).traits);
  }

  @Override
  public int hashCode() {
    return Objects.hash(type, traits);
  }

  @Override
  public String toString() {
    return type.label() + (traits.isEmpty() ? "" : traits.toString());
  }
}
