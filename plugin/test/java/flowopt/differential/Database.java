package flowopt.differential;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.analysis.Fact;
import java.net.URL;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** An H2 database in Kettle's own memory, and the steps that query it. */
final class Database {
  static final String USE = tags("connection", "memory");

  static final List<Recipe> RECIPES =
      List.of(
          new Recipe(6, pipe -> onKey(pipe, Database::lookup)),
          new Recipe(2, pipe -> onKey(pipe, Database::join)));

  /** Each connection gets a database of its own, so that runs cannot disturb each other. */
  private static final String URL =
      "jdbc:h2:mem:;INIT=CREATE TABLE PLACES AS SELECT * FROM (VALUES"
          + " (1, 'north', 'west'), (2, 'south', ''), (3, 'North', NULL), (3, 'east', 'north'),"
          + " (10, 'east', 'SOUTH'), (7, '7', 'east'), (0, '', 'south')) T(NUM, WORD, PLACE)"
          + "\\;CREATE TABLE KEYED AS SELECT * FROM PLACES WHERE NUM <> 3 AND WORD <> ''";

  private Database() {}

  static String connection() {
    Map<String, String> attributes =
        new TreeMap<>(Map.of("CUSTOM_URL", URL, "CUSTOM_DRIVER_CLASS", "org.h2.Driver"));
    String list =
        each(
            List.copyOf(attributes.keySet()),
            "attribute",
            code -> tags("code", code, "attribute", attributes.get(code)));
    return in(
        "connection",
        tags("name", "memory", "type", "GENERIC", "access", "Native") + in("attributes", list));
  }

  /** A query that gives exactly these rows. */
  static String select(List<Field> columns, List<List<String>> rows) {
    StringJoiner list = new StringJoiner(", ");
    for (int i = 0; i < columns.size(); i++) {
      Field column = columns.get(i);
      list.add(
          "CAST(C%d AS %s) AS \"%s\"".formatted(i + 1, column.domain().sqlType, column.name()));
    }
    StringJoiner values = new StringJoiner(", ");
    for (List<String> row :
        rows.isEmpty() ? List.of(Collections.nCopies(columns.size(), "")) : rows) {
      values.add(row.stream().map(Database::literal).collect(Collectors.joining(",", "(", ")")));
    }
    return "SELECT %s FROM (VALUES %s) T%s"
        .formatted(list, values, rows.isEmpty() ? " WHERE 1 = 0" : "");
  }

  private static String literal(String value) {
    return value.isEmpty() ? "NULL" : "'" + value.strip().replaceAll("/(\\d)", "-$1") + "'";
  }

  private static void onKey(Pipe pipe, BiConsumer<Pipe, Field> action) {
    pipe.with(domain -> domain.isText() || domain == Domain.WHOLE, key -> action.accept(pipe, key));
  }

  private static String columnFor(Field key) {
    return key.domain().isText() ? "WORD" : "NUM";
  }

  private static void lookup(Pipe pipe, Field key) {
    Dice dice = pipe.dice;
    String match = tags("name", pipe.spell(key), "field", columnFor(key));
    String value =
        tags("name", "PLACE", "rename", pipe.append(Domain.WORD), "type", "String")
            + tags("default", dice.oneOf("", "west"));
    boolean keyed = key.domain() == Domain.WHOLE && dice.percent(70);
    pipe.add(
        "DBLookup",
        USE
            + tags("cache", dice.percent(35), "cache_load_all", dice.percent(20), "cache_size", 0)
            + in(
                "lookup",
                tags("table", keyed ? "KEYED" : "PLACES", "orderby", "NUM, WORD")
                    + tags("eat_row_on_failure", dice.percent(40))
                    + in("key", match + tags("condition", dice.word("= = = >= <>")))
                    + in("value", value)));
    if (keyed) {
      pipe.draft.vouch(pipe.last, Fact.ONE_ROW_PER_KEY);
      pipe.draft.vouch(pipe.last, Fact.EXACT_KEYS);
    }
  }

  private static void join(Pipe pipe, Field key) {
    if (pipe.multiply(2)) {
      String sql =
          "SELECT PLACE AS \"%s\" FROM PLACES WHERE %s = ? ORDER BY NUM, WORD"
              .formatted(pipe.append(Domain.WORD), columnFor(key));
      pipe.add(
          "DBJoin",
          USE
              + tags("sql", sql, "outer_join", pipe.dice.percent(60))
              + tags("rowlimit", pipe.dice.oneOf(0, 0, 1))
              + in("parameter/field", tags("name", key.name(), "type", key.type())));
    }
  }
}
