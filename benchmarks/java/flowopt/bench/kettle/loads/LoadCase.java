package flowopt.bench.kettle.loads;

import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The loads that the benchmark times: a CSV file into one database step. Each has one table, t,
 * whose stored rows have the ids from 1 and an amount equal to the id.
 */
enum LoadCase {
  LOOKUP("DBLookup", Tables.PLAIN, 100, LoadCase::drawn),
  JOIN("DBJoin", Tables.HISTORY, 100, LoadCase::drawn),
  INSERT_UPDATE("InsertUpdate", Tables.PLAIN, 60, rows -> each(rows, 6)),
  UPDATE("Update", Tables.PLAIN, 100, rows -> each(rows, 2)),
  DELETE("Delete", Tables.PLAIN, 200, rows -> each(rows, 1)),
  DIMENSION_LOOKUP("DimensionLookup", Tables.DIMENSION, 100, LoadCase::drawn),
  DIMENSION_UPDATE("DimensionLookup", Tables.DIMENSION, 60, rows -> each(rows, 6)),
  COMBINATION("CombinationLookup", Tables.DIMENSION, 50, LoadCase::drawn),
  TABLE_OUTPUT("TableOutput", Tables.PLAIN, 0, rows -> each(rows, 1)),
  ONE_ROW("InsertUpdate", Tables.PLAIN, 60, rows -> each(1, 1)),
  /** A Delay row step lets one row through in two milliseconds. */
  SLOW_SOURCE("InsertUpdate", Tables.PLAIN, 60, rows -> each(rows / 30, 6)),
  SAME_KEY(
      "InsertUpdate",
      Tables.PLAIN,
      60,
      rows -> IntStream.range(0, rows / 3).mapToObj(i -> new Row(1, i)).toList());

  /** A line of the input. */
  record Row(long id, long amount) {
    String name() {
      return "Name " + id;
    }
  }

  /** In the scripts, {time} is the type of a moment, and {numbers} a table with a column seq. */
  private static final class Tables {
    static final String PLAIN =
        """
        CREATE TABLE t (id bigint PRIMARY KEY, label varchar(40), amount bigint);
        INSERT INTO t SELECT seq, concat('Name ', seq), seq FROM {numbers}
        """;
    static final String HISTORY =
        """
        CREATE TABLE t (id bigint, since bigint, amount bigint, PRIMARY KEY (id, since));
        INSERT INTO t SELECT seq, seq - age, seq + age FROM {numbers},
          (SELECT -5 AS age UNION SELECT 5 UNION SELECT 15) ages
        """;
    static final String DIMENSION =
        """
        CREATE TABLE t (tk bigint PRIMARY KEY, version integer, date_from {time}, date_to {time},
          id bigint, label varchar(40), amount bigint);
        INSERT INTO t SELECT seq, 1, '1900-01-01', '2199-12-31', seq, concat('Name ', seq), seq
          FROM {numbers};
        CREATE INDEX t_lookup ON t (id)
        """;
  }

  private static final long SEED = 2014;
  private static final int EXPERTS_COMMIT = 10_000;
  private static final String KEY = in("key", tags("name", "id", "field", "id", "condition", "="));

  final String stepType;
  final String script;

  /** The stored rows, for a hundred rows of the benchmark's size. */
  final int storedPercent;

  final IntFunction<List<Row>> input;

  LoadCase(String stepType, String script, int storedPercent, IntFunction<List<Row>> input) {
    this.stepType = stepType;
    this.script = script;
    this.storedPercent = storedPercent;
    this.input = input;
  }

  /** Those that only must not get slower. */
  boolean isAwkward() {
    return compareTo(ONE_ROW) >= 0;
  }

  boolean has(LoadRun.Variant variant) {
    return !isAwkward() || (variant != LoadRun.Variant.EXPERT && variant != LoadRun.Variant.JDBC);
  }

  /** Random ids, which may repeat. */
  private static List<Row> drawn(int rows) {
    return new Random(SEED).longs(rows, 1, rows + 1).mapToObj(id -> new Row(id, id)).toList();
  }

  /** Each id once, in random order. One in so many has a new amount. */
  private static List<Row> each(int rows, int changeOneIn) {
    List<Row> all = new ArrayList<>();
    for (long id = 1; id <= rows; id++) {
      all.add(new Row(id, id % changeOneIn == 0 ? id + 1 : id));
    }
    Collections.shuffle(all, new Random(SEED));
    return all;
  }

  /** Spoon's defaults, or the settings that an expert would choose instead. */
  String settings(boolean expert) {
    String commit = tags("commit", expert ? EXPERTS_COMMIT : this == TABLE_OUTPUT ? 1000 : 100);
    return switch (this) {
      case LOOKUP ->
          tags("cache", expert, "cache_load_all", expert)
              + lookup(in("value", tags("name", "label", "rename", "found", "type", "String")));
      case JOIN ->
          tags(
                  "sql",
                  "SELECT amount AS found FROM t WHERE id = ? AND since <= ? ORDER BY since DESC LIMIT 1")
              + tags("outer_join", true)
              + in("parameter", parameter("id") + parameter("amount"));
      case INSERT_UPDATE, ONE_ROW, SLOW_SOURCE, SAME_KEY ->
          commit + lookup(value("id", false) + value("label", true) + value("amount", true));
      case UPDATE ->
          commit
              + tags("skip_lookup", expert, "use_batch", expert)
              + lookup(value("label", true) + value("amount", true));
      case DELETE -> commit + lookup("");
      case DIMENSION_LOOKUP ->
          tags("update", false, "preload_cache", expert, "cache_size", 5000, "commit", 100)
              + dimension(
                  in("field", tags("name", "found", "lookup", "label", "update", "String")));
      case DIMENSION_UPDATE ->
          commit
              + tags("update", true, "cache_size", expert ? 0 : 5000)
              + dimension(versioned("label") + versioned("amount"));
      case COMBINATION ->
          commit
              + tags("table", "t", "cache_size", expert ? 0 : 9999, "preloadCache", expert)
              + in(
                  "fields", naturalKey("id") + naturalKey("amount") + in("return", technicalKey()));
      case TABLE_OUTPUT -> commit + tags("table", "t", "use_batch", true);
    };
  }

  private static String lookup(String values) {
    return in("lookup", tags("table", "t") + KEY + values);
  }

  private static String value(String name, boolean updated) {
    return in("value", tags("name", name, "rename", name, "update", updated));
  }

  private static String parameter(String name) {
    return in("field", tags("name", name, "type", "Integer"));
  }

  private static String dimension(String fields) {
    return tags("table", "t", "min_year", 1900, "max_year", 2199)
        + in(
            "fields",
            naturalKey("id")
                + in("date", tags("from", "date_from", "to", "date_to"))
                + fields
                + in("return", technicalKey() + tags("version", "version")));
  }

  private static String versioned(String name) {
    return in("field", tags("name", name, "lookup", name, "update", "Insert"));
  }

  private static String naturalKey(String name) {
    return in("key", tags("name", name, "lookup", name));
  }

  private static String technicalKey() {
    return tags("name", "tk", "creation_method", "tablemax", "use_autoinc", false);
  }
}
