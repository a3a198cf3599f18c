package flowopt.differential.recipes;

import static flowopt.differential.Xml.each;
import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.analysis.AssertedFact;
import flowopt.differential.Dice;
import flowopt.differential.draft.DataSet;
import flowopt.differential.draft.Domain;
import flowopt.differential.draft.Draft;
import flowopt.differential.draft.Field;
import flowopt.differential.draft.Table;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An H2 database in Kettle's own memory, and the steps that query it. */
public final class Database {
  static final String USE = tags("connection", "memory");

  static final List<Recipe> RECIPES =
      List.of(new Recipe(8, Database::lookup), new Recipe(2, pipe -> onKey(pipe, Database::join)));

  private static final List<Field> KEYS =
      List.of(new Field("NUM", Domain.WHOLE), new Field("WORD", Domain.WORD));
  private static final List<Field> VALUES =
      List.of(
          new Field("PLACE", Domain.WORD),
          new Field("RATE", Domain.WHOLE),
          new Field("SINCE", Domain.DAY));

  private Database() {}

  /** Without timestamps, Kettle gives a Date field that holds them. */
  public static String connection(boolean timestamps) {
    Map<String, String> attributes = new TreeMap<>();
    attributes.put("CUSTOM_URL", "jdbc:h2:mem:${DB}");
    attributes.put("CUSTOM_DRIVER_CLASS", "org.h2.Driver");
    attributes.put("SUPPORTS_TIMESTAMP_DATA_TYPE", timestamps ? "Y" : "N");
    String list =
        each(
            List.copyOf(attributes.keySet()),
            "attribute",
            code -> tags("code", code, "attribute", attributes.get(code)));
    return in(
        "connection",
        tags("name", "memory", "type", "GENERIC", "access", "Native") + in("attributes", list));
  }

  /** It may run twice, since Pan runs it for each connection. */
  static String create(String name, Table table, DataSet set, String dateType) {
    String columns =
        table.columns.stream()
            .map(
                column ->
                    "\"%s\" %s"
                        .formatted(
                            column.name(),
                            column.domain() == Domain.DAY ? dateType : column.domain().sqlType))
            .collect(Collectors.joining(", "));
    String rows =
        table.rows(set).stream()
            .map(row -> row.stream().map(Database::literal).collect(Collectors.joining(",")))
            .collect(Collectors.joining("),\n("));
    return "CREATE TABLE IF NOT EXISTS %s (%s)%s;\n"
        .formatted(name, columns, rows.isEmpty() ? "" : " AS SELECT * FROM VALUES\n(" + rows + ")");
  }

  private static String literal(String value) {
    if (value.matches("\\d+/.*")) {
      return "TIMESTAMP '" + value.replace('/', '-') + "'";
    }
    return value.isEmpty() ? "NULL" : "'" + value + "'";
  }

  static void onKey(Pipe pipe, BiConsumer<Pipe, Field> action) {
    pipe.with(domain -> domain.isText() || domain == Domain.WHOLE, key -> action.accept(pipe, key));
  }

  private static String columnFor(Field key) {
    return KEYS.get(key.domain().isText() ? 1 : 0).name();
  }

  /** Indexes decide which of a key's rows comes first, and a query's columns decide the index. */
  private static String addTable(Draft draft, Field key, boolean unique) {
    String name = draft.inputs.freeName();
    List<Field> columns = Stream.of(KEYS, VALUES).flatMap(List::stream).toList();
    Table table = new Table(draft, columns, 12);
    table.keys = unique ? List.of("1", "2", "10", "7") : List.of();
    StringBuilder indexes = new StringBuilder();
    for (String more : List.of("", ", PLACE", ", RATE", ", SINCE", ", RATE, PLACE")) {
      if (draft.dice.percent(60)) {
        indexes.append(
            "CREATE INDEX IF NOT EXISTS %1$s_%2$s ON %1$s (%3$s);\n"
                .formatted(name, indexes.length(), columnFor(key) + more));
      }
    }
    draft.inputs.addTable(name, set -> create(name, table, set, "DATE") + indexes);
    return name;
  }

  static void lookup(Pipe pipe) {
    onKey(pipe, Database::lookup);
  }

  private static void lookup(Pipe pipe, Field key) {
    Dice dice = pipe.dice;
    boolean unique = key.domain() == Domain.WHOLE && dice.percent(50);
    lookup(
        pipe,
        tags("table", addTable(pipe.draft, key, unique), "orderby", dice.oneOf("", "", "NUM, WORD"))
            + in(
                "key",
                tags("name", pipe.spell(key), "field", columnFor(key))
                    + tags("condition", dice.word("= = = = >= <>"))),
        dice.some(VALUES, 3));
    pipe.draft.vouch(pipe.last, AssertedFact.TABLE_IS_STABLE);
    if (unique) {
      pipe.draft.vouch(pipe.last, AssertedFact.ONE_ROW_PER_KEY);
      pipe.draft.vouch(pipe.last, AssertedFact.EXACT_KEYS);
    }
  }

  static void lookup(Pipe pipe, String tableAndKeys, List<Field> values) {
    Dice dice = pipe.dice;
    String list =
        each(
            values,
            "value",
            value ->
                tags("name", value.name(), "rename", pipe.append(value.domain()))
                    + tags("type", value.type())
                    + tags(
                        "default",
                        value.domain() != Domain.DAY && dice.percent(40)
                            ? pipe.valueOf(value)
                            : ""));
    pipe.add(
        "DBLookup",
        USE
            + tags("cache", dice.percent(35), "cache_load_all", dice.percent(20), "cache_size", 0)
            + in("lookup", tags("eat_row_on_failure", dice.percent(40)) + tableAndKeys + list));
  }

  private static void join(Pipe pipe, Field key) {
    if (pipe.multiply(3)) {
      Field value = pipe.dice.pick(VALUES);
      String sql =
          "SELECT %s AS \"%s\" FROM %s WHERE %s = ? ORDER BY WORD, 1 LIMIT 3"
              .formatted(
                  value.name(),
                  pipe.append(value.domain()),
                  addTable(pipe.draft, key, false),
                  columnFor(key));
      pipe.add(
          "DBJoin",
          USE
              + tags("sql", sql, "outer_join", pipe.dice.percent(60))
              + tags("rowlimit", pipe.dice.oneOf(0, 0, 1))
              + in("parameter/field", tags("name", key.name(), "type", key.type())));
    }
  }
}
