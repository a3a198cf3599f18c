package flowopt.loads;

import flowopt.databases.Dbms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What tables have besides columns, by which one write can affect another or a later lookup. */
final class Hazards {
  private record Hazard(String name, Consumer<Table> add) {}

  private static final List<Hazard> ORDINARY =
      List.of(
          new Hazard("serial key", Hazards::serialKey),
          new Hazard("foreign key", table -> foreignKey(table, "")),
          parts("default", "note# varchar(9) DEFAULT 'new'"));

  private static final List<Hazard> EVERYWHERE =
      List.of(
          new Hazard("unique value", Hazards::uniqueValue),
          new Hazard("unique value", Hazards::uniqueValue),
          new Hazard("own foreign key", Hazards::ownForeignKey),
          new Hazard("child table", Hazards::childTable),
          new Hazard("computed key", Hazards::computedKey),
          new Hazard("default key", Hazards::defaultKey),
          new Hazard("skewed keys", Hazards::skewedKeys),
          new Hazard("skewed keys", Hazards::skewedKeys),
          after("moved rows", "UPDATE {t} SET qty# = qty# + 1 WHERE qty# % 3 = 0"),
          after("index on a value", "CREATE INDEX by_qty# ON {t} (qty# DESC)"));

  private static final List<Hazard> POSTGRESQL =
      List.of(
          new Hazard("view", Hazards::view),
          new Hazard("deferred", table -> foreignKey(table, " DEFERRABLE INITIALLY DEFERRED")),
          new Hazard("partitions", Hazards::partitions),
          new Hazard("sequence default", table -> sequenceDefault(table, "nextval('stamps#')")),
          new Hazard("counting default", Hazards::countingDefault),
          trigger("trigger changes the row", "BEFORE", "ROW", "NEW.qty# := NEW.qty# / 2"),
          trigger("trigger skips", "BEFORE", "ROW", "IF NEW.qty# % 3 = 0 THEN RETURN NULL; END IF"),
          trigger("row trigger", "AFTER", "ROW", "INSERT INTO audit# (qty) VALUES (NEW.qty#)"),
          trigger("statement trigger", "AFTER", "STATEMENT", "INSERT INTO audit# DEFAULT VALUES"),
          trigger(
              "trigger writes its table",
              "AFTER",
              "ROW",
              "IF pg_trigger_depth() = 1 THEN DELETE FROM {t} WHERE qty# = NEW.qty# + 1; END IF"),
          after(
              "rule",
              "CREATE TABLE ruled# (id serial, qty integer)",
              "CREATE RULE r# AS ON UPDATE TO {t} DO ALSO INSERT INTO ruled# (qty) VALUES (OLD.qty#)"),
          after(
              "inheritance",
              "CREATE TABLE heir# () INHERITS ({t})",
              "INSERT INTO heir# SELECT * FROM {t} WHERE qty# % 4 = 0"),
          after(
              "row security",
              "ALTER TABLE {t} ENABLE ROW LEVEL SECURITY",
              "CREATE POLICY p# ON {t} USING (qty# % 9 > 0) WITH CHECK (true)"),
          after(
              "partial unique index",
              "UPDATE {t} SET qty# = 0 WHERE qty# > 47",
              "CREATE UNIQUE INDEX rare# ON {t} ((qty# + 1)) WHERE qty# > 48"),
          after("analyzed", "ANALYZE {t}"));

  private static final List<Hazard> MARIADB =
      List.of(
          new Hazard("view", Hazards::view),
          new Hazard("no transactions", Hazards::withoutTransactions),
          new Hazard("no transactions", Hazards::withoutTransactions),
          new Hazard("sequence default", table -> sequenceDefault(table, "(NEXTVAL(stamps#))")),
          parts("on update", "seen# timestamp NULL DEFAULT NULL ON UPDATE CURRENT_TIMESTAMP"),
          after(
              "trigger changes the row",
              "CREATE TRIGGER i# BEFORE INSERT ON {t} FOR EACH ROW SET NEW.qty# = NEW.qty# DIV 2",
              "CREATE TRIGGER u# BEFORE UPDATE ON {t} FOR EACH ROW SET NEW.qty# = OLD.qty# + 1"),
          after(
              "row trigger",
              "CREATE TABLE audit# (id serial, qty integer) ENGINE=MyISAM",
              "CREATE TRIGGER ai# AFTER INSERT ON {t} FOR EACH ROW"
                  + " INSERT INTO audit# (qty) VALUES (NEW.qty#)",
              "CREATE TRIGGER au# AFTER UPDATE ON {t} FOR EACH ROW"
                  + " INSERT INTO audit# (qty) VALUES (OLD.qty#)"));

  private Hazards() {}

  /** Call it before the table is filled. */
  static void add(Table table) {
    List<Hazard> all = new ArrayList<>(ORDINARY);
    if (table.dbms.isFurther()) {
      all.set(0, new Hazard("unique value", Hazards::uniqueValue));
    } else if (table.plot.hostile()) {
      all.addAll(EVERYWHERE);
      all.addAll(table.dbms == Dbms.POSTGRESQL ? POSTGRESQL : List.of());
      all.addAll(table.dbms.isMariaDb() ? MARIADB : List.of());
    }
    if (table.dice.percent(65)) {
      List<String> added = new ArrayList<>();
      for (Hazard hazard : table.dice.some(all, 2)) {
        if (added.stream().noneMatch(other -> clash(other, hazard.name()))) {
          added.add(hazard.name());
          table.plot.note(hazard.name());
          hazard.add().accept(table);
        }
      }
    }
  }

  private static boolean clash(String one, String other) {
    List<String> solitary = List.of("partitions", "no transactions", "inheritance", "skewed keys");
    return one.equals(other)
        || (one.contains("trigger") && other.contains("trigger"))
        || (one + other).matches("(foreign key|deferred){2}")
        || solitary.contains(one)
        || solitary.contains(other);
  }

  private static Hazard parts(String name, String definition) {
    return new Hazard(name, table -> table.parts.add(definition));
  }

  private static Hazard after(String name, String... statements) {
    return new Hazard(name, table -> table.after.addAll(List.of(statements)));
  }

  private static Hazard trigger(String name, String when, String each, String body) {
    return after(
        name,
        "CREATE TABLE audit# (id serial, qty integer)",
        "CREATE FUNCTION f#() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
            + body
            + "; RETURN NEW; END $$",
        "CREATE TRIGGER g# %s INSERT OR UPDATE ON {t} FOR EACH %s EXECUTE FUNCTION f#()"
            .formatted(when, each));
  }

  static void serialKey(Table table) {
    if (table.parts.stream().noneMatch(part -> part.contains("PRIMARY KEY"))) {
      table.index = table.index == Table.Index.PRIMARY ? Table.Index.UNIQUE : table.index;
      table.parts.add("id# " + serial(table) + " PRIMARY KEY");
    }
  }

  static String serial(Table table) {
    return table.dbms.isMariaDb()
        ? "bigint AUTO_INCREMENT"
        : table.dbms == Dbms.POSTGRESQL && table.dice.percent(60)
            ? "bigserial"
            : "bigint GENERATED BY DEFAULT AS IDENTITY";
  }

  private static void foreignKey(Table table, String timing) {
    table.before.add("CREATE TABLE parent# (id integer PRIMARY KEY)");
    table.before.add("INSERT INTO parent# VALUES (0), (1), (2)");
    table.values.add(
        new Column(
            "ref" + table.number,
            "integer",
            "Integer",
            n -> n % 3L,
            n -> table.plot.failsHere() ? 9L : (n + table.plot.change()) % 3L));
    table.parts.add("CONSTRAINT to_parent# FOREIGN KEY (ref#) REFERENCES parent# (id)" + timing);
  }

  /** One write frees a value that a later one takes. */
  private static void uniqueValue(Table table) {
    long[] stored = {0};
    long[] next = {0};
    table.values.add(
        new Column(
            "u" + table.number,
            "integer",
            "Integer",
            n -> stored[0]++,
            n ->
                table.dice.percent(3)
                    ? (Long) next[0]++
                    : table.dice.percent(50) ? null : (Long) (-1L - n)));
    table.parts.add("CONSTRAINT once# UNIQUE (u#)");
  }

  /** A row names an earlier one, which a deletion takes along. */
  private static void ownForeignKey(Table table) {
    long[] stored = {0};
    long[] streamed = {1_000_000};
    table.values.add(
        new Column(
            "own" + table.number, "integer", "Integer", n -> ++stored[0], n -> ++streamed[0]));
    table.values.add(
        new Column(
            "boss" + table.number,
            "integer",
            "Integer",
            n -> null,
            n -> streamed[0] % 3 == 0 ? streamed[0] + (table.plot.failsHere() ? 1 : -1) : null));
    table.parts.add("CONSTRAINT own_key# UNIQUE (own#)");
    table.after.add(
        "ALTER TABLE {t} ADD CONSTRAINT to_boss# FOREIGN KEY (boss#) REFERENCES {t} (own#) "
            + table.dice.oneOf("ON DELETE CASCADE", "ON DELETE SET NULL"));
    table.after.add("UPDATE {t} SET boss# = own# - 1 WHERE own# % 3 = 0");
  }

  private static void childTable(Table table) {
    long[] stored = {0};
    table.values.add(
        new Column(
            "code" + table.number,
            "integer",
            "Integer",
            n -> stored[0]++,
            n -> table.dice.percent(50) ? null : (Long) (-1L - n)));
    table.parts.add("CONSTRAINT code_key# UNIQUE (code#)");
    table.after.add(
        "CREATE TABLE child# (code integer, CONSTRAINT to_main# FOREIGN KEY (code)"
            + " REFERENCES {t} (code#) "
            + table.dice.oneOf("", "ON DELETE CASCADE ON UPDATE CASCADE", "ON UPDATE SET NULL")
            + ")");
    table.after.add("INSERT INTO child# SELECT code# FROM {t} WHERE qty# % 7 = 3");
  }

  /**
   * The plan for a frequent key reads the table, and that for a rare one an index with another
   * order.
   */
  private static void skewedKeys(Table table) {
    if (!table.plot.distinctKeys()) {
      table.index = Table.Index.NONE;
      for (int i = 0; i < 1200; i++) {
        int key = table.dice.percent(35) ? 0 : table.dice.between(1, 600);
        table.rows.add(table.row(key, table.dice.between(0, 49)));
      }
      table.after.add("CREATE INDEX wide# ON {t} ({k}, qty# DESC)");
      table.after.add(table.dbms == Dbms.POSTGRESQL ? "ANALYZE {t}" : "ANALYZE TABLE {t}");
    }
  }

  /** A column that no step writes, and that a condition may test. */
  private static void computedKey(Table table) {
    table.parts.add(
        "half# integer GENERATED ALWAYS AS (qty# % 5)" + (table.dbms == Dbms.H2 ? "" : " STORED"));
    table.furtherFields.add(Column.fieldAlone("half" + table.number, "Integer", n -> n % 5L));
  }

  private static void defaultKey(Table table) {
    table.parts.add("zone# integer DEFAULT 1");
    table.furtherFields.add(
        Column.fieldAlone("zone" + table.number, "Integer", n -> table.dice.oneOf(1L, 1L, 2L)));
  }

  private static void view(Table table) {
    table.target = "v" + table.number;
    String filter =
        table.dice.oneOf("", " WHERE qty# % 4 > 0", " WHERE qty# < 45 WITH CHECK OPTION");
    table.after.add("CREATE VIEW v# AS SELECT * FROM {t}" + filter);
  }

  private static void partitions(Table table) {
    if (table.parts.isEmpty()) {
      table.options = "PARTITION BY HASH ({k})";
      for (int part = 0; part < 2; part++) {
        table.beforeRows.add(
            "CREATE TABLE part#_%d PARTITION OF {t} FOR VALUES WITH (MODULUS 2, REMAINDER %d)"
                .formatted(part, part));
      }
    }
  }

  private static void sequenceDefault(Table table, String next) {
    table.before.add("CREATE SEQUENCE stamps#" + (table.dbms.isMariaDb() ? " NOCACHE" : ""));
    table.parts.add("stamp# bigint DEFAULT " + next);
  }

  /** A stable function sees the table as it was when its statement began. */
  private static void countingDefault(Table table) {
    table.before.add(
        "CREATE FUNCTION so_far#() RETURNS bigint STABLE LANGUAGE plpgsql"
            + " AS $$ BEGIN RETURN (SELECT count(*) FROM {t}); END $$");
    table.parts.add("place# bigint DEFAULT so_far#()");
  }

  private static void withoutTransactions(Table table) {
    table.options = "ENGINE=" + table.dice.word("MyISAM Aria");
  }
}
