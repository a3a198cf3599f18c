package flowopt.loads;

import static java.nio.charset.StandardCharsets.UTF_8;

import flowopt.databases.Dbms;
import flowopt.differential.Dice;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * A column's type, with the type and the values of the field that feeds it. Each number stands for
 * one plain value. Its odd spellings differ from that in Java, and the database may take them for
 * the same, round them, cut them or refuse them.
 */
enum Kind {
  BIGINT("bigint", "Integer", n -> (long) n),
  INTEGER("integer", "Integer", n -> 3L * n),
  TEXT("varchar(30)", "String", n -> "Item-" + n),
  MONEY("numeric(12,2)", "Number", n -> n + 0.25),
  DECIMAL("numeric(20,4)", "BigNumber", n -> BigDecimal.valueOf(n * 125L, 3)),
  DAY("date", "Date", Kind::day),
  MOMENT("timestamp|datetime|timestamp", "Date", n -> new Date(day(n).getTime() + 1000L * n)),

  SPELT_TEXT("varchar(30)", "String", Kind::word, Kind::respelt),
  ANY_CASE("citext|varchar(30)|varchar_ignorecase(30)", "String", Kind::word, Kind::respelt),
  COLLATED(
      "varchar(30) COLLATE loose|varchar(30) COLLATE utf8mb4_unicode_ci|varchar(30)",
      "String",
      n -> "ss" + word(n),
      (n, dice) -> dice.word("ß SS ss s\u00ads") + respelt(n, dice)),
  EXACT_TEXT("text|varchar(30) COLLATE utf8mb4_bin|varchar", "String", Kind::word, Kind::respelt),
  LATIN1(
      "varchar(30)|varchar(30) CHARACTER SET latin1|varchar(30)",
      "String",
      Kind::word,
      (n, dice) -> dice.percent(90) ? respelt(n, dice) : dice.word("😀 ł") + n),
  PADDED("char(12)", "String", Kind::word, Kind::respelt),
  SHORT_TEXT(
      "varchar(5)",
      "String",
      n -> "%05d".formatted(n),
      (n, dice) -> "%05d".formatted(n) + dice.oneOf(" ", "   ", "  ", "x")),
  QUOTED(
      "varchar(40)",
      "String",
      n -> "it's " + n,
      (n, dice) ->
          dice.percent(20)
              ? dice.oneOf("", " ", "NULL", "\\N", "%", "_", "\\.", "\u0000")
              : dice.oneOf("\\", "?", "\"", "\t", "\n", "\r", "{,}", "';--", "$1", "😀", "😁") + n),
  DIGITS_AS_TEXT(
      "integer", "String", n -> "" + n, (n, dice) -> dice.word("0%d %d.0 %dx +%d").formatted(n)),
  NUMBER_IN_TEXT("varchar(12)", "Integer", n -> (long) n, (n, dice) -> (long) -n),
  FRACTION_IN_INTEGER(
      "integer", "Number", n -> (double) n, (n, dice) -> n + dice.oneOf(0.25, 0.5, -0.5)),
  SMALL(
      "smallint|smallint unsigned|smallint",
      "Integer",
      n -> (long) n,
      (n, dice) -> dice.percent(10) ? dice.oneOf(-1L, 1L << 32, Long.MAX_VALUE) + n : n),
  HUGE("bigint", "Integer", n -> (1L << 53) + n, (n, dice) -> Long.MIN_VALUE + n),
  ROUNDED("numeric(8,1)", "Number", n -> n + 0.5, (n, dice) -> n + dice.oneOf(0.51, 0.45, 0.549)),
  SCALED(
      "numeric(8,1)",
      "BigNumber",
      n -> new BigDecimal(n + ".5"),
      (n, dice) -> new BigDecimal(n + dice.word(".50 .500 .54 .45 E+1"))),
  SINGLE("real|float|real", "Number", n -> n + 0.5, (n, dice) -> n + dice.oneOf(0.1, 0.50000001)),
  DOUBLE(
      "double precision",
      "Number",
      n -> n / 8.0,
      (n, dice) -> dice.percent(90) ? n / 7.0 : dice.oneOf(-0.0, 1e300, 1e-300, Double.NaN)),
  TIME_IN_DAY("date", "Date", Kind::day, Kind::later),
  WHOLE_SECONDS("timestamp(0)|datetime|timestamp(0)", "Date", Kind::day, Kind::later),
  ZONED("timestamptz|timestamp NULL|timestamp with time zone", "Date", Kind::day, Kind::later),
  NANOSECONDS(
      "timestamp(3)|datetime(3)|timestamp(3)",
      "Timestamp",
      n -> new Timestamp(day(n).getTime()),
      (n, dice) -> Timestamp.from(day(n).toInstant().plusNanos(dice.oneOf(1, 499_999, 500_001)))),
  BYTES(
      "bytea|varbinary(30)|varbinary(30)",
      "Binary",
      n -> word(n).getBytes(UTF_8),
      (n, dice) -> new byte[] {(byte) (int) n, 0, -1, '\\', '\''}),
  IDENTIFIER(
      "uuid",
      "String",
      Kind::uuid,
      (n, dice) -> dice.percent(50) ? uuid(n).toUpperCase() : uuid(n).replace("-", "")),
  /** It and the kinds after it make no unique key. */
  FLAG("boolean", "Boolean", n -> n % 2 == 0),
  CHOICE(
      "varchar(5)|enum('red','green')|enum('red','green')",
      "String",
      n -> n % 2 == 0 ? "red" : "green",
      (n, dice) -> dice.word("RED Green red 1")),
  TINY("smallint|tinyint(1)|tinyint", "Integer", n -> n % 5L),
  UNSIGNED(
      "numeric|bigint unsigned zerofill|numeric(30)",
      "BigNumber",
      n -> BigDecimal.TEN.pow(19).add(BigDecimal.valueOf(n))),
  BITS("oid|bit(12)|integer", "Integer", n -> n % 4000L),
  FIXED_FLOAT("float8|float(9,2)|float", "Number", n -> n / 3.0),
  CLOCK(
      "time",
      "String",
      n -> "10:%02d:00".formatted(n % 60),
      (n, dice) -> "10:%d:0.6".formatted(n % 60)),
  DOCUMENT(
      "jsonb|json|varchar(40)",
      "String",
      n -> "{\"n\": " + n + "}",
      (n, dice) -> "{ \"n\":" + n + ".0}"),
  LONG_TEXT(
      "text|mediumtext|varchar",
      "String",
      Kind::word,
      (n, dice) -> word(n).repeat(dice.percent(90) ? 40 : 9000));

  /** Half past two on a night when Berlin's clocks, which the loads run on, show it twice. */
  private static final long TWICE_HALF_PAST_TWO = 1_572_136_200_000L;

  private final List<String> sqlTypes;
  private final String fieldType;
  private final IntFunction<Object> plain;
  private final BiFunction<Integer, Dice, Object> odd;

  Kind(String sqlTypes, String fieldType, IntFunction<Object> plain) {
    this(sqlTypes, fieldType, plain, (n, dice) -> plain.apply(n));
  }

  /** The SQL type is one for all, or PostgreSQL's, MariaDB's and H2's with "|" between them. */
  Kind(
      String sqlTypes,
      String fieldType,
      IntFunction<Object> plain,
      BiFunction<Integer, Dice, Object> odd) {
    this.sqlTypes = List.of(sqlTypes.split("\\|"));
    this.fieldType = fieldType;
    this.plain = plain;
    this.odd = odd;
  }

  static List<Kind> ordinary() {
    return List.of(BIGINT, BIGINT, INTEGER, TEXT, TEXT, TEXT, MONEY, DECIMAL, DAY, MOMENT);
  }

  static List<Kind> keys() {
    return Stream.of(values()).filter(kind -> kind.compareTo(FLAG) < 0).toList();
  }

  String sqlType(Dbms dbms) {
    int own = dbms == Dbms.POSTGRESQL ? 0 : dbms.isMariaDb() ? 1 : 2;
    String type = sqlTypes.get(Math.min(own, sqlTypes.size() - 1));
    return !dbms.isFurther()
        ? type
        : type.replaceFirst("^(date|timestamp.*)$", "timestamp")
            .replaceFirst("^(varchar|uuid|enum.*)$", "varchar(400)")
            .replaceFirst("varchar_ignorecase.*", anyCase(dbms));
  }

  private static String anyCase(Dbms dbms) {
    return switch (dbms) {
      case HSQLDB -> "varchar(30) COLLATE SQL_TEXT_UCC";
      case SQLITE -> "varchar(30) COLLATE NOCASE";
      default -> "varchar(30)";
    };
  }

  String fieldType() {
    return fieldType;
  }

  Object plain(int n) {
    return plain.apply(n);
  }

  Object odd(int n, Dice dice) {
    return odd.apply(n, dice);
  }

  static Date day(int n) {
    return new Date(java.sql.Date.valueOf(LocalDate.of(2001, 1, 1).plusDays(n)).getTime());
  }

  private static Date later(int n, Dice dice) {
    return new Date(
        dice.percent(10)
            ? TWICE_HALF_PAST_TWO + dice.oneOf(0, 3_600_000)
            : day(n).getTime() + dice.oneOf(1, 499, 500, -1, 43_200_000));
  }

  private static String word(int n) {
    return "cafe" + n;
  }

  private static String respelt(int n, Dice dice) {
    return dice.word("CAFE Cafe café cafe\u0301 cafe cafe") + n + dice.oneOf("", "", " ", "  ");
  }

  private static String uuid(int n) {
    return new UUID(0xabcdef0123454678L, 0x8abc000000000000L + n).toString();
  }
}
