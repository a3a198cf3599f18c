package flowopt.loads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import flowopt.databases.Dbms;
import flowopt.differential.Dice;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table being made up, with the fields that feed it. Recipes and hazards add to it. */
final class Table {
  /** How its key is indexed. */
  enum Index {
    PRIMARY,
    UNIQUE,
    PLAIN,
    NONE
  }

  final Plot plot;
  final Dice dice;
  final Dbms dbms;
  final int number;
  final List<Column> keys = new ArrayList<>();
  final List<Column> values = new ArrayList<>();
  final List<Column> furtherFields = new ArrayList<>();

  /** Further column definitions and constraints. */
  final List<String> parts = new ArrayList<>();

  final List<String> before = new ArrayList<>();
  final List<String> beforeRows = new ArrayList<>();
  final List<String> after = new ArrayList<>();

  /** The rows that it starts with, each from column names to values. */
  final List<Map<String, Object>> rows = new ArrayList<>();

  final String name;
  final Column quantity;

  /** What steps take for its name. */
  String target;

  String options = "";
  Index index;

  Table(Plot plot, int number) {
    this.plot = plot;
    this.dice = plot.dice();
    this.dbms = plot.dbms();
    this.number = number;
    String gap = plot.hostile() && dice.percent(8) ? " x" : "";
    name = "t" + gap + number;
    target = name;
    index = dice.oneOf(Index.PRIMARY, Index.PRIMARY, Index.UNIQUE, Index.PLAIN, Index.NONE);
    keys.add(key("k" + gap, Kind.keys()));
    if (dice.percent(25)) {
      keys.add(key("j", Kind.keys()));
    }
    values.add(value("a" + gap));
    if (dice.percent(60)) {
      values.add(value("b"));
    }
    quantity =
        new Column(
            "qty" + number,
            "integer CHECK (qty" + number + " >= 0)",
            "Integer",
            n -> (long) n % 50,
            n -> plot.failsHere() ? -1L : (n + plot.change()) % 50L);
    values.add(quantity);
  }

  private Kind kind(List<Kind> hostile) {
    Kind kind = dice.pick(plot.hostile() && dice.percent(70) ? hostile : Kind.ordinary());
    if (dbms.isFurther()
        && kind.name().matches("BYTES|DIGITS_AS_TEXT|NUMBER_IN_TEXT|UNSIGNED|TINY")) {
      kind = Kind.ANY_CASE;
    }
    if (!Kind.ordinary().contains(kind)) {
      plot.note(kind.name());
    }
    return kind;
  }

  private Column key(String stem, List<Kind> kinds) {
    Kind kind = kind(kinds);
    return column(stem, kind, plot.spelling(kind));
  }

  private Column value(String stem) {
    Kind kind = kind(List.of(Kind.values()));
    IntFunction<Object> spelling = plot.spelling(kind);
    return column(stem, kind, n -> dice.percent(4) ? null : spelling.apply(n + plot.change()));
  }

  private Column column(String stem, Kind kind, IntFunction<Object> streamed) {
    return new Column(stem + number, kind.sqlType(dbms), kind.fieldType(), kind::plain, streamed);
  }

  Column key() {
    return keys.get(0);
  }

  List<Column> columns() {
    return Stream.concat(keys.stream(), values.stream()).toList();
  }

  List<Column> fields() {
    return Stream.concat(columns().stream(), furtherFields.stream()).toList();
  }

  /** Stores a row for about this share of the keys, and some keys again where the index allows. */
  void fill(int percent) {
    boolean repeats = index.compareTo(Index.PLAIN) >= 0 && !plot.distinctKeys() && dice.percent(60);
    List<Integer> numbers = IntStream.range(0, plot.keyCount()).boxed().toList();
    for (int n : dice.percent(50) ? numbers : dice.shuffled(numbers)) {
      if (dice.percent(percent)) {
        rows.add(row(n, n));
      }
    }
    for (int n = 0; repeats && n < plot.keyCount(); n += dice.between(0, 5)) {
      rows.add(dice.between(0, rows.size()), row(n, n + dice.between(0, 9)));
    }
  }

  Map<String, Object> row(int keyNumber, int valueNumber) {
    Map<String, Object> row = new LinkedHashMap<>();
    keys.forEach(key -> row.put(key.name(), key.stored().apply(keyNumber)));
    values.forEach(value -> row.put(value.name(), value.stored().apply(valueNumber)));
    return row;
  }

  /** Fills in the table's name as {t}, its first key as {k}, a value as {a}, its number as #. */
  String sql(String template) {
    return template
        .replace("{t}", quoted(name))
        .replace("{target}", quoted(target))
        .replace("{k}", quoted(key().name()))
        .replace("{keys}", keys.stream().map(key -> quoted(key.name())).collect(joining(", ")))
        .replace("{a}", quoted(values.get(0).name()))
        .replace("#", "" + number);
  }

  /** The statements that create and fill it. */
  List<String> script() {
    List<String> body = new ArrayList<>();
    columns().forEach(column -> body.add(quoted(column.name()) + " " + column.definition()));
    body.addAll(parts);
    body.sort(Comparator.comparing(part -> part.startsWith("CONSTRAINT")));
    switch (index) {
      case PRIMARY -> body.add("CONSTRAINT key# PRIMARY KEY ({keys})");
      case UNIQUE -> body.add("CONSTRAINT key# UNIQUE ({keys})");
      default -> {}
    }
    List<String> script = new ArrayList<>(before);
    script.add("CREATE TABLE {t} (" + String.join(", ", body) + ") " + options);
    if (index == Index.PLAIN) {
      script.add("CREATE INDEX key# ON {t} ({keys})");
    }
    script.addAll(beforeRows);
    if (!rows.isEmpty()) {
      script.add(
          "INSERT INTO {t} (%s) VALUES %s"
              .formatted(
                  rows.get(0).keySet().stream().map(this::quoted).collect(joining(", ")),
                  rows.stream().map(this::tuple).collect(joining(", "))));
    }
    script.addAll(after);
    return script.stream().map(this::sql).toList();
  }

  private String quoted(String identifier) {
    String quote = !identifier.contains(" ") ? "" : dbms.isMariaDb() ? "`" : "\"";
    return quote + identifier + quote;
  }

  private String tuple(Map<String, Object> row) {
    return row.values().stream().map(this::literal).collect(joining(", ", "(", ")"));
  }

  private String literal(Object value) {
    if (value == null || value instanceof Boolean) {
      return String.valueOf(value);
    }
    if (value instanceof Number) {
      return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    }
    if (value instanceof Date date && dbms.isFurther()) {
      return dbms == Dbms.SQLITE ? "" + date.getTime() : "'" + new Timestamp(date.getTime()) + "'";
    }
    String text =
        value instanceof Date date
            ? new Timestamp(date.getTime()).toString().replace(" 00:00:00.0", "")
            : value instanceof byte[] bytes ? new String(bytes, UTF_8) : value.toString();
    return "'" + text.replace("'", "''") + "'";
  }
}
