package flowopt.steps;

import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import java.util.Optional;

/**
 * What a part has to do with the day of a date. From these roles it follows that a test of a date's
 * text drops only rows which a later test of the date drops too.
 */
public final class DayRole {
  /** Each is about the first column that the part uses. */
  public enum Kind {
    /** It writes the date that the text spells. */
    PARSES,
    /** It writes a date of the same day. */
    KEEPS,
    /** It compares the date with a constant. */
    COMPARES,
    /** It is false only for text that plainly spells a day outside a range. */
    GUARDS
  }

  private final Kind kind;
  private final String spelling;
  private final Days whenTrue;
  private final Days whenFalse;

  private DayRole(Kind kind, String spelling, Days whenTrue, Days whenFalse) {
    this.kind = kind;
    this.spelling = spelling;
    this.whenTrue = whenTrue;
    this.whenFalse = whenFalse;
  }

  /**
   * Empty unless the text is read as it is stored, by a mask that starts with year, month and day.
   */
  public static Optional<DayRole> parses(Column text, String mask) {
    // No zone follows the time of day.
    boolean yearFirst = mask.matches("yyyy([-/])MM\\1dd(?:( |'T')[HmsS:.]+)?");
    return Optional.of(mask.replaceFirst("[HmsS:.]+$", "").replace("'", ""))
        .filter(start -> yearFirst && text.type() == FieldType.STRING && !text.shape().mayPad())
        .map(start -> new DayRole(Kind.PARSES, start, Days.ALL, Days.ALL));
  }

  public static DayRole keeps() {
    return new DayRole(Kind.KEEPS, "", Days.ALL, Days.ALL);
  }

  public static DayRole compares(Days whenTrue, Days whenFalse) {
    return new DayRole(Kind.COMPARES, "", whenTrue, whenFalse);
  }

  public static DayRole guards(String spelling, Days passed) {
    return new DayRole(Kind.GUARDS, spelling, passed, Days.ALL);
  }

  public Kind kind() {
    return kind;
  }

  /**
   * How the text starts, such as {@code yyyy-MM-ddT}, with the sign behind the day if one follows.
   */
  public String spelling() {
    return spelling;
  }

  /** The days that a test can give this result for. */
  public Days days(boolean result) {
    return result ? whenTrue : whenFalse;
  }

  /** The role of the part's negation. */
  public DayRole negated() {
    return new DayRole(kind, spelling, days(false), days(true));
  }
}
