package flowopt.steps.field;

import flowopt.ktr.Names;
import flowopt.steps.Digest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * All that a step can notice of a field besides its values: one state for each {@link Aspect}.
 * Immutable.
 *
 * <p>A declaration need not know what mask or length a new field gets. What it does not {@link
 * #stating state} becomes a state of its own, which equals another only if like settings made it
 * from like fields.
 */
public final class Shape {
  /** A property of a field. Each one but {@link #EXACT} makes flowopt more careful. */
  public enum Trait {
    /** Held, or perhaps held, as bytes that are converted on each read. */
    LAZY,
    IGNORES_CASE,
    DESCENDING,
    /** Compared by a collator, or with flags that are not known. */
    COLLATED,
    /** Has another type in some runs, as a looked-up field can if there are no lookup rows. */
    MISDECLARED,
    /** Has one collator with a copy of itself. Each step resets that for whichever comes last. */
    SHARES_COLLATOR,
    /** May have a date mask with a time zone. */
    ZONE_IN_MASK,
    /** Differs from run to run: a clock, a random number, or anything made from one. */
    VOLATILE,
    /**
     * Values that compare equal are identical, so any of them can stand for its group. Not so for
     * 1.0 and 1.00, or for text that can be empty, since a lookup or a join can add nulls to it.
     */
    EXACT
  }

  /** The state of new metadata, and of an object that was just made or copied. */
  private static final String PLAIN = "";

  private static final String SHARED = "shared";

  private static final String NO_FILE_MASK = "none";

  /** A new field keeps these from the shape that it was declared with. */
  private static final Set<Aspect> DECLARED =
      EnumSet.of(Aspect.COLLATION, Aspect.TRIM, Aspect.PADDING, Aspect.HALF_CHARACTERS);

  private static final Set<Aspect> WITH_STATE = EnumSet.range(Aspect.COLLATION, Aspect.SHARING);

  /** A field of a step that is not understood. */
  public static final Shape UNKNOWN =
      of(FieldType.UNKNOWN).with(Trait.LAZY).with(Trait.COLLATED).withUnknown(Aspect.PADDING);

  private final FieldType type;
  private final Set<Trait> traits;
  private final Map<Aspect, String> states;
  private final Set<Aspect> stated;

  private Shape(FieldType type, Set<Trait> traits, Map<Aspect, String> states, Set<Aspect> stated) {
    this.type = type;
    this.traits = traits;
    this.states = states;
    this.stated = stated;
  }

  /**
   * Converted values with default comparison, no trimming and no padding. Integers, dates and
   * booleans are exact.
   */
  public static Shape of(FieldType type) {
    boolean exact =
        type == FieldType.INTEGER || type == FieldType.DATE || type == FieldType.BOOLEAN;
    Map<Aspect, String> states = new EnumMap<>(Aspect.class);
    DECLARED.forEach(aspect -> states.put(aspect, PLAIN));
    return new Shape(
        type, exact ? EnumSet.of(Trait.EXACT) : EnumSet.noneOf(Trait.class), states, DECLARED);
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
    return new Shape(type, changed, states, stated);
  }

  /** Two fields that state the same text for an aspect must be alike in it. */
  public Shape stating(Aspect aspect, String state) {
    Shape shape = copy();
    shape.states.put(aspect, state);
    shape.stated.add(aspect);
    return shape;
  }

  public Shape withUnknown(Aspect aspect) {
    Shape shape = copy();
    shape.states.remove(aspect);
    return shape;
  }

  /** For a new field that has this very metadata and holds these very objects. */
  public Shape asItIs() {
    return new Shape(type, traits, states, WITH_STATE);
  }

  /** Each value is an object of its own, of the class that Kettle itself uses for the type. */
  public Shape withFreshObjects() {
    return stating(Aspect.JAVA_CLASS, PLAIN).stating(Aspect.SHARING, PLAIN);
  }

  /** The values were parsed or read from a clock, and so are of Kettle's own class for the type. */
  public Shape ofKettlesClass() {
    return stating(Aspect.JAVA_CLASS, PLAIN);
  }

  /** Many rows hold one object, so that the field takes no memory for each. */
  public Shape shared() {
    return stating(Aspect.SHARING, SHARED);
  }

  public boolean isShared() {
    return SHARED.equals(states.get(Aspect.SHARING));
  }

  /** The metadata does not carry the mask of a file. */
  public Shape withoutFileMask() {
    return stating(Aspect.FILE_MASK, NO_FILE_MASK);
  }

  /**
   * For metadata that may have been cloned from the source's. Only a Number shows its file's mask,
   * but a field of any type hands it on, or the lack of it, to the Number that it is turned into.
   */
  public Shape withFileMaskOf(Shape source) {
    String theirs = source.states.getOrDefault(Aspect.FILE_MASK, "");
    return source.type.mayBeNumber() || !theirs.startsWith(NO_FILE_MASK)
        ? this
        : stating(
            Aspect.FILE_MASK,
            NO_FILE_MASK + Digest.of(theirs, states.getOrDefault(Aspect.FILE_MASK, "")));
  }

  /** After something that sets these aspects, to what the cause and their present state decide. */
  public Shape restated(Set<Aspect> aspects, String cause) {
    Shape shape = this;
    for (Aspect aspect : aspects) {
      shape = shape.stating(aspect, Digest.of(state(aspect), cause));
    }
    return shape;
  }

  /** After something that may or may not make these aspects plain, as the cause decides. */
  public Shape disturbed(Set<Aspect> aspects, String cause) {
    Set<Aspect> open = EnumSet.noneOf(Aspect.class);
    aspects.stream().filter(aspect -> !state(aspect).equals(PLAIN)).forEach(open::add);
    return restated(open, cause);
  }

  /** Gives what was not stated a state that stands for its origin. */
  public Shape madeBy(String origin) {
    Shape shape = new Shape(type, traits, new EnumMap<>(Aspect.class), DECLARED);
    for (Aspect aspect : WITH_STATE) {
      shape.states.put(
          aspect, stated.contains(aspect) ? states.getOrDefault(aspect, origin) : origin);
    }
    return shape;
  }

  private Shape copy() {
    return new Shape(type, traits, new EnumMap<>(states), EnumSet.copyOf(stated));
  }

  /** This shape for a field that has the given trim type in a .ktr. */
  public Shape trimmed(String trimType) {
    boolean trims = type == FieldType.STRING && trimType.matches("(?i)left|right|both");
    return stating(Aspect.TRIM, trims ? Names.key(trimType) : PLAIN);
  }

  /** Whether a step may read other text than is stored. */
  public boolean mayTrim() {
    return !state(Aspect.TRIM).equals(PLAIN);
  }

  public boolean mayHoldHalfCharacters() {
    return !state(Aspect.HALF_CHARACTERS).equals(PLAIN);
  }

  public boolean mayHoldNanoseconds() {
    return type == FieldType.TIMESTAMP || !state(Aspect.NANOSECONDS).equals(PLAIN);
  }

  public boolean mayPad() {
    return !state(Aspect.PADDING).equals(PLAIN);
  }

  /** For values of this shape under metadata that may be the other's. */
  public Shape withDoubtsOf(Shape other) {
    Shape shape = this;
    for (Trait trait : other.traits) {
      shape = trait == Trait.EXACT ? shape : shape.with(trait);
    }
    for (Aspect aspect : DECLARED) {
      String theirs = other.state(aspect);
      if (!theirs.equals(PLAIN) && !theirs.equals(state(aspect))) {
        shape = shape.withUnknown(aspect);
      }
    }
    return shape;
  }

  /** For a field whose rows and metadata come from any of the shapes. */
  public static Shape merged(List<Shape> shapes) {
    Shape shape = shapes.stream().reduce(Shape::withDoubtsOf).get();
    for (Aspect aspect : WITH_STATE) {
      Set<String> states = new TreeSet<>();
      shapes.forEach(each -> states.add(each.states.getOrDefault(aspect, "?")));
      shape =
          shape.stating(aspect, states.size() == 1 ? states.iterator().next() : Digest.of(states));
    }
    return shape.with(Trait.EXACT, shapes.stream().allMatch(each -> each.has(Trait.EXACT)));
  }

  /** The same metadata on values of which nothing can be relied on. */
  public Shape untyped() {
    return new Shape(FieldType.UNKNOWN, traits, states, stated).with(Trait.EXACT, false);
  }

  /** Equal for two shapes only if no step can tell them apart in this aspect. */
  public String state(Aspect aspect) {
    String state = states.getOrDefault(aspect, "?");
    switch (aspect) {
      case TYPE:
        return type.label() + (has(Trait.MISDECLARED) ? "?" : "");
      case STORAGE:
        return has(Trait.LAZY) ? "lazy" : PLAIN;
      case DIRECTION:
        return (has(Trait.DESCENDING) ? "descending" : PLAIN)
            + (has(Trait.COLLATED) ? state(Aspect.COLLATION) : "");
      case COLLATION:
        return (has(Trait.IGNORES_CASE) ? "i" : PLAIN) + (has(Trait.COLLATED) ? "c" : "") + state;
      case FILE_MASK:
        return type.mayBeNumber() ? state : PLAIN;
      case NANOSECONDS:
        return type == FieldType.DATE || type == FieldType.UNKNOWN
            ? state(Aspect.JAVA_CLASS)
            : PLAIN;
      case JAVA_CLASS:
      case SHARING:
        return type.isMutable() ? state : PLAIN;
      case TRIM:
      case PADDING:
      case MASK:
      case SYMBOLS:
      case LENGTH:
      case ENCODING:
      case ZONE:
      case HALF_CHARACTERS:
        return state;
    }
    throw new AssertionError(aspect);
  }

  /** What a step that ignores some aspects sees of this shape. */
  public List<String> seenIgnoring(Set<Aspect> ignored) {
    List<String> seen = new ArrayList<>();
    for (Aspect aspect : Aspect.values()) {
      seen.add(ignored.contains(aspect) ? "-" : state(aspect));
    }
    return seen;
  }

  /** The first aspect, of those that are not ignored, in which the shapes may differ. */
  public Optional<Aspect> differenceTo(Shape other, Set<Aspect> ignored) {
    return Arrays.stream(Aspect.values())
        .filter(aspect -> !ignored.contains(aspect) && !state(aspect).equals(other.state(aspect)))
        .findFirst();
  }

  /** Whether no sort or unknown step has changed how values compare. */
  public boolean comparesPlainly() {
    return !has(Trait.IGNORES_CASE) && !has(Trait.DESCENDING) && !has(Trait.COLLATED);
  }

  /** Whether values that compare equal are identical, under this field's flags. */
  public boolean equalMeansIdentical() {
    // Kettle compares doubles by their bits, so even 0.0 and -0.0 differ.
    return (has(Trait.EXACT) || type == FieldType.NUMBER)
        // Even a constant 1.0 can come to meet a 1.00, in a union or as a default.
        && type != FieldType.BIG_NUMBER
        && !has(Trait.LAZY)
        && (type != FieldType.STRING || (!has(Trait.IGNORES_CASE) && !has(Trait.COLLATED)));
  }

  /** Kettle parses a lazy Timestamp to copy it, and goes on taking the copy for bytes. */
  public boolean isSpoiltByCopying() {
    return type == FieldType.TIMESTAMP && has(Trait.LAZY);
  }

  /** Whether merely fetching a value can throw. */
  public boolean readCanThrow() {
    return type == FieldType.UNKNOWN || (has(Trait.LAZY) && type != FieldType.STRING);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Shape)) {
      return false;
    }
    Shape that = (Shape) other;
    return this == that
        || (type == that.type && traits.equals(that.traits) && states.equals(that.states));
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
