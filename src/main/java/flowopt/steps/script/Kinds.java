package flowopt.steps.script;

import flowopt.steps.field.FieldType;
import org.jspecify.annotations.Nullable;

/** The kinds of value that an expression may have. Immutable. */
final class Kinds {
  static final Kinds NONE = new Kinds(0);
  static final Kinds UNDEFINED = new Kinds(1);
  static final Kinds NULL = new Kinds(1 << 1);
  static final Kinds BOOLEAN = new Kinds(1 << 2);

  /** Kettle hands a Boolean field over as an object, and would not unwrap it on the way back. */
  static final Kinds BOXED_BOOLEAN = new Kinds(1 << 3);

  static final Kinds NUMBER = new Kinds(1 << 4);
  static final Kinds STRING = new Kinds(1 << 5);
  static final Kinds ARRAY = new Kinds(1 << 6);
  static final Kinds OBJECT = new Kinds(1 << 7);
  static final Kinds DATE = new Kinds(1 << 8);
  static final Kinds REGEX = new Kinds(1 << 9);

  /** A regular expression that remembers where its last match ended. */
  static final Kinds GLOBAL_REGEX = new Kinds(1 << 10);

  /** The Java Date of an input field, which other rows and steps may share. */
  static final Kinds INPUT_DATE = new Kinds(1 << 11);

  /** Any other object that was there before this row's code began. */
  static final Kinds OLDER_OBJECT = new Kinds(1 << 12);

  /** A built-in function, such as {@code table[key]} gives when the key is "toString". */
  static final Kinds INHERITED = new Kinds(1 << 13);

  /** A value made for this row, of which nothing more is known. */
  static final Kinds OTHER = new Kinds(1 << 14);

  /** SKIP_TRANSFORMATION or CONTINUE_TRANSFORMATION. */
  static final Kinds KEEP_OR_SKIP = new Kinds(1 << 15);

  static final Kinds ANY = new Kinds((1 << 16) - 1);

  /** Of a variable only: this row's code has not assigned it. */
  static final Kinds UNASSIGNED = new Kinds(1 << 16);

  static final Kinds MISSING = UNDEFINED.or(NULL);
  static final Kinds ANY_REGEX = REGEX.or(GLOBAL_REGEX);
  static final Kinds OUTLIVES_ROW = INPUT_DATE.or(OLDER_OBJECT);
  static final Kinds MUTABLE = ARRAY.or(OBJECT).or(DATE).or(OTHER);

  /** Values that turn into text or a number without fail. */
  static final Kinds CONVERTIBLE =
      ANY.without(ARRAY.or(OBJECT).or(OLDER_OBJECT).or(INHERITED).or(OTHER));

  private final int bits;

  private Kinds(int bits) {
    this.bits = bits;
  }

  /** What a script sees of a field, outside compatibility mode. Any field can be null. */
  static Kinds ofField(FieldType type) {
    switch (type) {
      case STRING:
        return NULL.or(STRING);
      case INTEGER:
      case NUMBER:
      case BIG_NUMBER:
        return NULL.or(NUMBER);
      case BOOLEAN:
        return NULL.or(BOXED_BOOLEAN);
      case DATE:
      case TIMESTAMP:
        return NULL.or(INPUT_DATE);
      case BINARY:
      case UNKNOWN:
        break;
    }
    return ANY;
  }

  Kinds or(Kinds other) {
    return new Kinds(bits | other.bits);
  }

  Kinds without(Kinds other) {
    return new Kinds(bits & ~other.bits);
  }

  boolean mayBe(Kinds other) {
    return (bits & other.bits) != 0;
  }

  boolean isAlways(Kinds other) {
    return (bits & ~other.bits) == 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Kinds && bits == ((Kinds) other).bits;
  }

  @Override
  public int hashCode() {
    return bits;
  }
}
