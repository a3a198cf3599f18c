package flowopt.steps.field;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** Something about a field, besides its values, that a step can notice. */
public enum Aspect {
  TYPE("another type"),
  /** Converted, or held as the file's bytes. */
  STORAGE("another storage"),
  /** A descending sort leaves its keys comparing in reverse. */
  DIRECTION("another direction of comparing"),
  /** Whether case counts, and by which collator text compares. */
  COLLATION("another regard for case"),
  TRIM("other trimming"),
  PADDING("other padding"),
  MASK("another mask"),
  /**
   * A Number that still carries the mask of its file is written with all its decimals under any
   * other mask. A sort takes that from its keys.
   */
  FILE_MASK("another limit on its decimals"),
  /** The decimal, grouping and currency symbols. */
  SYMBOLS("other number symbols"),
  /** With the precision. */
  LENGTH("another length"),
  ENCODING("another encoding"),
  /** With the locale and leniency of parsing. */
  ZONE("another time zone or locale"),
  /**
   * Text that was cut may hold half of a character, such as an emoji, until a spill makes it "?".
   */
  HALF_CHARACTERS("cut characters that a spill may have replaced"),
  /**
   * A database's date is a java.sql.Timestamp until Select values copies it or a sort spills it.
   */
  JAVA_CLASS("another Java class"),
  /** Whether other rows or fields hold the same object. */
  SHARING("objects that are shared otherwise"),
  /** What the Java class means to a database: a Date loses its nanoseconds when it is copied. */
  NANOSECONDS("nanoseconds that a copy or a spill may have cut off");

  /** What decides how a value is turned into text and back. */
  public static final Set<Aspect> FORMAT = Collections.unmodifiableSet(EnumSet.range(MASK, ZONE));

  /** What belongs to each value rather than to the metadata. Only a mutable type shows it. */
  public static final Set<Aspect> OBJECT =
      Collections.unmodifiableSet(EnumSet.of(JAVA_CLASS, SHARING, NANOSECONDS));

  /** What a step that hands values to a database does not notice of their objects. */
  public static final Set<Aspect> IDENTITY =
      Collections.unmodifiableSet(EnumSet.of(JAVA_CLASS, SHARING));

  /** The flags that a sort leaves on its keys. */
  public static final Set<Aspect> FLAGS =
      Collections.unmodifiableSet(EnumSet.of(DIRECTION, COLLATION));

  private final String change;

  Aspect(String change) {
    this.change = change;
  }

  /** Completes "It would get the field with". */
  public String change() {
    return change;
  }

  public static Set<Aspect> allBut(Aspect... kept) {
    Set<Aspect> others = EnumSet.allOf(Aspect.class);
    others.removeAll(Arrays.asList(kept));
    return others;
  }
}
