package flowopt.differential.draft;

import java.util.List;

/** The values that a field holds. They are few, so that keys repeat and conditions match. */
public enum Domain {
  WORD(
      "String",
      "VARCHAR(9)",
      "a$b",
      "north",
      "North",
      "south",
      "SOUTH",
      "süd",
      "east",
      "east ",
      "west",
      " ",
      " west"),
  DIGITS("String", "VARCHAR(9)", "n/a", "7", "007", "12", "3", "10", "2"),
  LIST("String", "VARCHAR(9)", ",", "a,b", "A,b", "c,d,e", "north,7", "b"),
  /** Dates as text, some in spellings that Kettle parses but that do not sort as dates. */
  STAMP(
      "String",
      "VARCHAR(20)",
      "2020-02-30 00:00",
      "2020-01-01 00:00",
      "2020-01-01 13:00",
      "2020-02-29 00:00",
      "2020-02-28 23:59",
      "2020-03-01 00:00",
      "2020-12-31 23:00",
      "2019-12-31 23:00",
      "2020-2-29 00:00",
      "2020- 3-01 07:00",
      "02020-1-01 12:00"),
  WHOLE("Integer", "BIGINT", "0", "1", "2", "3", "03", "5", "10"),
  REAL("Number", "DOUBLE", "0", "0.1", "0.2", "0.7", "1.5", "3", "-2.25", "1234.5"),
  DECIMAL("BigNumber", "DECIMAL(30,2)", "0", "1.0", "1.00", "2.5", "3", "10"),
  DAY(
      "Date",
      "TIMESTAMP",
      "",
      day("01/01 00"),
      day("01/01 12"),
      day("02/29 00"),
      day("07/15 23"),
      day("12/31 23")),
  FLAG("Boolean", "BOOLEAN", "", "Y", "N");

  public final String type;
  public final String sqlType;

  /** A valid value on which some steps fail. Empty is null. */
  final String awkward;

  public final List<String> values;

  Domain(String type, String sqlType, String awkward, String... values) {
    this.type = type;
    this.sqlType = sqlType;
    this.awkward = awkward;
    this.values = List.of(values);
  }

  private static String day(String monthDayHour) {
    return "2020/" + monthDayHour + ":00:00.000";
  }

  /** A mask that reads all of its values. */
  public String mask() {
    return switch (this) {
      case WHOLE -> "#";
      case REAL, DECIMAL -> "0.00";
      case DAY -> "yyyy/MM/dd HH:mm:ss.SSS";
      default -> "";
    };
  }

  public boolean isText() {
    return type.equals("String");
  }

  public boolean takesBlanks() {
    return this == WORD || this == LIST;
  }

  public boolean isNumeric() {
    return this == WHOLE || this == REAL || this == DECIMAL;
  }
}
