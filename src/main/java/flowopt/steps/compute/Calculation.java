package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.BIG_NUMBER;
import static flowopt.steps.field.FieldType.BINARY;
import static flowopt.steps.field.FieldType.BOOLEAN;
import static flowopt.steps.field.FieldType.DATE;
import static flowopt.steps.field.FieldType.INTEGER;
import static flowopt.steps.field.FieldType.NUMBER;
import static flowopt.steps.field.FieldType.STRING;
import static flowopt.steps.field.FieldType.TIMESTAMP;
import static flowopt.steps.field.FieldType.UNKNOWN;

import flowopt.ktr.Names;
import flowopt.steps.field.FieldType;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One of the Calculator's functions: what it returns, and for which operands it cannot throw. */
final class Calculation {
  private static final Map<String, Calculation> BY_CODE = new HashMap<>();

  /** A set of functions that accept the same operands. */
  enum Family {
    CONSTANT,
    COPY,
    /** Calls {@code toString} on operands of any type. */
    TEXT,
    /** Takes dates, and gives null for null. */
    CALENDAR,
    /** Takes numbers, converts them to the type of the first, and gives that type. */
    ARITHMETIC,
    /** As arithmetic, or joins text if the first operand is text. */
    SUM,
    /** As arithmetic, by way of a double, which a BigNumber can overflow. */
    ROUNDING,
    FIRST_NOT_NULL,
    /** Fails on some values of any type, such as zero or null. */
    PARTIAL,
    READS_FILE
  }

  static {
    define(Family.CONSTANT, 0, STRING, "CONSTANT");
    define(Family.COPY, 1, UNKNOWN, "COPY_FIELD");
    define(Family.FIRST_NOT_NULL, 2, UNKNOWN, "NVL");
    define(Family.SUM, 2, NUMBER, "ADD");
    define(Family.SUM, 3, NUMBER, "ADD3");
    define(Family.ARITHMETIC, 1, NUMBER, "SQUARE");
    define(Family.ARITHMETIC, 1, INTEGER, "ABS ROUND_STD_1");
    define(Family.ARITHMETIC, 2, NUMBER, "SUBTRACT MULTIPLY");
    define(Family.ARITHMETIC, 3, NUMBER, "COMBINATION_1");
    define(Family.ROUNDING, 1, INTEGER, "ROUND_1 CEIL FLOOR");
    define(Family.ROUNDING, 2, NUMBER, "COMBINATION_2");
    define(Family.TEXT, 1, STRING, "INIT_CAP UPPER_CASE LOWER_CASE MASK_XML USE_CDATA REMOVE_CR");
    define(Family.TEXT, 1, STRING, "REMOVE_LF REMOVE_CRLF REMOVE_TAB GET_ONLY_DIGITS");
    define(Family.TEXT, 1, STRING, "REMOVE_DIGITS UNESCAPE_XML ESCAPE_HTML UNESCAPE_HTML");
    define(Family.TEXT, 1, STRING, "ESCAPE_SQL");
    define(Family.TEXT, 1, INTEGER, "STRING_LEN");
    define(Family.TEXT, 2, INTEGER, "LEVENSHTEIN_DISTANCE");
    define(Family.CALENDAR, 1, DATE, "REMOVE_TIME_FROM_DATE");
    define(Family.CALENDAR, 1, INTEGER, "YEAR_OF_DATE QUARTER_OF_DATE MONTH_OF_DATE DAY_OF_YEAR");
    define(Family.CALENDAR, 1, INTEGER, "DAY_OF_MONTH DAY_OF_WEEK WEEK_OF_YEAR HOUR_OF_DAY");
    define(Family.CALENDAR, 1, INTEGER, "WEEK_OF_YEAR_ISO8601 YEAR_OF_DATE_ISO8601");
    define(Family.CALENDAR, 1, INTEGER, "MINUTE_OF_HOUR SECOND_OF_MINUTE");
    define(Family.CALENDAR, 2, INTEGER, "DATE_DIFF DATE_DIFF_MSEC DATE_DIFF_SEC DATE_DIFF_MN");
    define(Family.CALENDAR, 2, INTEGER, "DATE_DIFF_HR");
    define(Family.PARTIAL, 1, NUMBER, "DIVIDE SQUARE_ROOT PERCENT_1 PERCENT_2 PERCENT_3 REMAINDER");
    define(Family.PARTIAL, 1, NUMBER, "ROUND_2 ROUND_STD_2 ROUND_CUSTOM_1 ROUND_CUSTOM_2");
    define(Family.PARTIAL, 1, NUMBER, "JARO JARO_WINKLER");
    define(Family.PARTIAL, 1, DATE, "ADD_DAYS ADD_HOURS ADD_MINUTES ADD_SECONDS ADD_MONTHS");
    define(Family.PARTIAL, 1, DATE, "ADD_TIME_TO_DATE");
    define(Family.PARTIAL, 1, INTEGER, "DATE_WORKING_DIFF DAMERAU_LEVENSHTEIN NEEDLEMAN_WUNSH");
    define(Family.PARTIAL, 1, STRING, "BYTE_TO_HEX_ENCODE HEX_TO_BYTE_DECODE CHAR_TO_HEX_ENCODE");
    define(Family.PARTIAL, 1, STRING, "HEX_TO_CHAR_DECODE SOUNDEX REFINED_SOUNDEX METAPHONE");
    define(Family.PARTIAL, 1, STRING, "DOUBLE_METAPHONE SUBSTITUTE_VARIABLE");
    define(Family.PARTIAL, 1, BOOLEAN, "CHECK_XML_WELL_FORMED");
    define(Family.READS_FILE, 1, INTEGER, "CRC32 ADLER32");
    define(Family.READS_FILE, 1, STRING, "MD5 SHA1 GET_FILE_ENCODING");
    define(Family.READS_FILE, 1, BINARY, "LOAD_FILE_CONTENT_BINARY");
    define(Family.READS_FILE, 1, BOOLEAN, "CHECK_XML_FILE_WELL_FORMED");
  }

  private final Family family;
  private final int arity;
  private final FieldType defaultType;

  private Calculation(Family family, int arity, FieldType defaultType) {
    this.family = family;
    this.arity = arity;
    this.defaultType = defaultType;
  }

  private static void define(Family family, int arity, FieldType defaultType, String codes) {
    for (String code : codes.split(" ", -1)) {
      BY_CODE.put(Names.key(code), new Calculation(family, arity, defaultType));
    }
  }

  static Optional<Calculation> withCode(String code) {
    return Optional.ofNullable(BY_CODE.get(Names.key(code)));
  }

  static Set<String> codes() {
    return Collections.unmodifiableSet(BY_CODE.keySet());
  }

  /** How many operands it needs, at least. */
  int arity() {
    return arity;
  }

  Family family() {
    return family;
  }

  /** The type of the new field if the file names none. */
  FieldType defaultType() {
    return defaultType;
  }

  /** The type of the result before it is converted; empty if some values make the function fail. */
  Optional<FieldType> safeResult(List<FieldType> given) {
    if (given.size() < arity) {
      return Optional.empty();
    }
    List<FieldType> operands = given.subList(0, arity);
    FieldType first = arity == 0 ? STRING : operands.get(0);
    switch (family) {
      case CONSTANT:
      case TEXT:
        return Optional.of(defaultType);
      case COPY:
        return Optional.of(first);
      case CALENDAR:
        // A date's time cannot be removed on a day whose midnight the server's clock skips.
        return when(
            defaultType == INTEGER && operands.stream().allMatch(Calculation::isDate), INTEGER);
      case SUM:
        boolean text =
            first == STRING && operands.stream().allMatch(t -> t.alwaysConvertsTo(STRING));
        return when(text || fitsFirst(operands), first);
      case ARITHMETIC:
        return when(fitsFirst(operands), first);
      case ROUNDING:
        return when(first != BIG_NUMBER && fitsFirst(operands), first);
      case FIRST_NOT_NULL:
        FieldType second = operands.get(1);
        return when(
            second.alwaysConvertsTo(first) && (first != TIMESTAMP || second == first), first);
      case PARTIAL:
      case READS_FILE:
        return Optional.empty();
    }
    throw new AssertionError(family);
  }

  /** The type to which it converts the operands behind a first one of this type. */
  FieldType takesOthersAs(FieldType first) {
    if (family == Family.TEXT || family == Family.CALENDAR) {
      return family == Family.TEXT ? STRING : DATE;
    }
    return family == Family.PARTIAL ? UNKNOWN : first;
  }

  /**
   * Whether a result that is not safe may be of another class than its field. Kettle guesses the
   * result's type from the operands, and converts nothing if that is the field's.
   */
  boolean mayMislabel(List<FieldType> operands, FieldType field) {
    if (field == TIMESTAMP || field == BOOLEAN) {
      return true;
    }
    FieldType first = operands.isEmpty() ? UNKNOWN : operands.get(0);
    if (family == Family.CALENDAR) {
      return defaultType == DATE && field != DATE && !isDate(first);
    }
    return field == STRING
        && (family == Family.ARITHMETIC || (family == Family.SUM && first != STRING));
  }

  private static boolean fitsFirst(List<FieldType> operands) {
    return operands.stream().allMatch(t -> t.isNumeric() && t.alwaysConvertsTo(operands.get(0)));
  }

  private static boolean isDate(FieldType type) {
    return type == DATE || type == TIMESTAMP;
  }

  private static Optional<FieldType> when(boolean safe, FieldType type) {
    return safe ? Optional.of(type) : Optional.empty();
  }
}
