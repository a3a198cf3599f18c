package flowopt.plugin.runtime.rows;

import static flowopt.differential.Xml.in;
import static flowopt.differential.Xml.tags;

import flowopt.databases.TestDatabase;
import flowopt.differential.Xml;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** A transformation as text, built step by step. Each step reads from the one before. */
public final class Ktr {
  private static final String READING =
      "separator=, enclosure=\" header=Y encoding=UTF-8 format=mixed";

  private final StringBuilder steps = new StringBuilder();
  private final StringBuilder hops = new StringBuilder();
  private final StringBuilder errors = new StringBuilder();
  private String connection = "";
  private String last = "";
  private int rowSetSize = 10_000;

  public Ktr rowSets(int size) {
    rowSetSize = size;
    return this;
  }

  /** The next step reads from this one; from none if the name is empty. */
  public Ktr from(String name) {
    last = name;
    return this;
  }

  public Ktr hop(String from, String to) {
    hops.append(in("hop", tags("from", from, "to", to, "enabled", true)));
    return this;
  }

  /** It copies its rows to all its readers. */
  public Ktr step(String name, String type, String settings) {
    steps.append(
        in("step", tags("name", name, "type", type, "distribute", false, "copies", 1) + settings));
    return (last.isEmpty() ? this : hop(last, name)).from(name);
  }

  /** The last step's rejected rows go to a file of this name. */
  public Ktr rejectsTo(String name) {
    String source = last;
    errors.append(
        in(
            "error",
            tags(
                "source_step",
                source,
                "target_step",
                name,
                "is_enabled",
                true,
                "descriptions_valuename",
                "why",
                "fields_valuename",
                "where")));
    return write(name, "").from(source);
  }

  private static String fields(String list, Function<String[], String> more) {
    return Xml.fields(
        list.isEmpty() ? List.of() : List.of(list.split(";")),
        field -> {
          String[] parts = Arrays.copyOf(field.trim().split("\\|", -1), 5);
          Arrays.setAll(parts, i -> Objects.toString(parts[i], ""));
          return tags(
                  "name",
                  parts[0],
                  "type",
                  parts[1],
                  "format",
                  parts[2],
                  "trim_type",
                  parts[3],
                  "length",
                  parts[4].isEmpty() ? "-1" : parts[4],
                  "precision",
                  -1,
                  "decimal",
                  ".",
                  "group",
                  ",")
              + more.apply(parts);
        });
  }

  /** Tags from "name=value" words. */
  private static String usual(String words) {
    return tags((Object[]) words.split("[ =]", -1));
  }

  /** Fields are name|type|mask|trim|length, between semicolons. Earlier settings win. */
  public Ktr csv(String name, String file, String fields, Object... settings) {
    String own = tags("filename", "${DATA_DIR}/" + file) + usual(READING + " buffer_size=50000");
    return from("").step(name, "CsvInput", tags(settings) + own + fields(fields, parts -> ""));
  }

  public Ktr text(String name, String file, String fields, Object... settings) {
    String place =
        tags("name", "${DATA_DIR}/" + file)
            + usual(
                "filemask= exclude_filemask= file_required=Y include_subfolders=N type=CSV compression=None");
    String own = usual(READING + " nr_headerlines=1 noempty=Y limit=0") + in("file", place);
    return from("")
        .step(
            name,
            "TextFileInput",
            tags(settings) + own + fields(fields, parts -> tags("nullif", "-", "repeat", false)));
  }

  /** Spoon gives a new connection the type Timestamp; without it such a column is a Date. */
  public Ktr on(TestDatabase database, boolean hasTimestamps) {
    connection =
        database.connectionXml(
            "db", Map.of("SUPPORTS_TIMESTAMP_DATA_TYPE", hasTimestamps ? "Y" : "N"));
    return this;
  }

  public Ktr query(String name, String sql, Object... settings) {
    return from("")
        .step(
            name, "TableInput", tags(settings) + tags("connection", "db", "sql", sql, "limit", 0));
  }

  /** No fields means all. */
  public Ktr write(String name, String fields, Object... settings) {
    String own =
        usual(
            "separator=; enclosure=\" header=Y format=UNIX encoding=UTF-8 compression=None enclosure_fix_disabled=N");
    String place = tags("name", "${OUTPUT_DIR}/" + name, "extention", "txt", "splitevery", 0);
    return step(
        name,
        "TextFileOutput",
        tags(settings) + own + in("file", tags(settings) + place) + fields(fields, parts -> ""));
  }

  public static String term(
      String operator, String field, String function, String type, Object value) {
    return in(
        "condition",
        tags("negated", false, "operator", operator, "leftvalue", field, "function", function)
            + in("value", tags("name", "constant", "type", type, "text", value, "isnull", false)));
  }

  public Ktr filter(String name, String... terms) {
    return route(name, "", "", terms);
  }

  public Ktr route(String name, String whenTrue, String whenFalse, String... terms) {
    return step(
        name,
        "FilterRows",
        tags("send_true_to", whenTrue, "send_false_to", whenFalse)
            + in(
                "compare/condition",
                tags("negated", false) + in("conditions", String.join("", terms))));
  }

  /** The changes are name|type|mask. */
  public Ktr select(String name, String picks, String... changes) {
    return step(
        name,
        "SelectValues",
        in(
            "fields",
            Xml.each(
                    words(picks),
                    "field",
                    field -> tags("name", field, "length", -2, "precision", -2))
                + Xml.each(
                    List.of(changes),
                    "meta",
                    change -> {
                      String[] parts = change.split("\\|", -1);
                      return tags(
                          "name",
                          parts[0],
                          "rename",
                          parts[0],
                          "type",
                          parts[1],
                          "length",
                          -2,
                          "precision",
                          -2,
                          "conversion_mask",
                          parts[2],
                          "storage_type",
                          "normal");
                    })));
  }

  /** A key that starts with a minus descends. Case is ignored, as by default. */
  public Ktr sort(String name, String keys, Object... settings) {
    return step(
        name,
        "SortRows",
        tags(settings)
            + tags("directory", "%%java.io.tmpdir%%", "prefix", "out", "sort_size", 1_000_000)
            + Xml.fields(
                words(keys),
                key ->
                    tags(
                        "name",
                        key.replace("-", ""),
                        "ascending",
                        !key.startsWith("-"),
                        "case_sensitive",
                        false,
                        "collator_enabled",
                        false,
                        "collator_strength",
                        0)));
  }

  public Ktr unique(String name, String keys) {
    return step(name, "Unique", Xml.fields(words(keys), key -> tags("name", key)));
  }

  /** Each aggregate is TYPE:subject. */
  public Ktr group(String name, String keys, String aggregates) {
    return step(
        name,
        "GroupBy",
        in("group", Xml.each(words(keys), "field", key -> tags("name", key)))
            + Xml.fields(
                words(aggregates),
                one ->
                    tags(
                        "aggregate",
                        one.replace(':', '_'),
                        "subject",
                        one.split(":")[1],
                        "type",
                        one.split(":")[0])));
  }

  /** The last step is the left side. */
  public Ktr join(String name, String type, String leftKey, String right, String rightKey) {
    return hop(right, name)
        .step(
            name,
            "MergeJoin",
            tags("join_type", type, "step1", last, "step2", right)
                + in("keys_1", tags("key", leftKey))
                + in("keys_2", tags("key", rightKey)));
  }

  public Ktr lookup(String name, String key, String table, String tableKey, String values) {
    return hop(table, name)
        .step(
            name,
            "StreamLookup",
            tags("from", table, "preserve_memory", true)
                + in(
                    "lookup",
                    in("key", tags("name", key, "field", tableKey))
                        + Xml.each(
                            words(values),
                            "value",
                            value -> tags("name", value, "rename", value, "type", "String"))));
  }

  /** Each line is result|type|FUNCTION|a|b. */
  public Ktr calculate(String name, String... lines) {
    return step(
        name,
        "Calculator",
        Xml.each(
            List.of(lines),
            "calculation",
            line -> {
              String[] parts = line.split("\\|", -1);
              return tags(
                  "field_name",
                  parts[0],
                  "value_type",
                  parts[1],
                  "calc_type",
                  parts[2],
                  "field_a",
                  parts[3],
                  "field_b",
                  parts[4]);
            }));
  }

  public Ktr script(String name, String code, String results) {
    return step(
        name,
        "ScriptValueMod",
        tags("compatible", false, "optimizationLevel", 9)
            + in(
                "jsScripts/jsScript",
                tags("jsScript_type", 0, "jsScript_name", "Script", "jsScript_script", code))
            + fields(results, parts -> tags("rename", parts[0], "replace", false)));
  }

  /** Trims the fields, and makes them upper case. */
  public Ktr tidy(String name, String names) {
    return step(
        name,
        "StringOperations",
        Xml.fields(
            words(names),
            field -> tags("in_stream_name", field, "trim_type", "both", "lower_upper", "upper")));
  }

  public Ktr replace(String name, String field, String regex, String by) {
    return step(
        name,
        "ReplaceString",
        Xml.field(
            "in_stream_name",
            field,
            "use_regex",
            "yes",
            "replace_string",
            regex,
            "replace_by_string",
            by));
  }

  public Ktr append(String name, String tail) {
    return hop(tail, name).step(name, "Append", tags("head_name", last, "tail_name", tail));
  }

  private static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(" "));
  }

  @Override
  public String toString() {
    String parameters =
        Xml.each(List.of("DATA_DIR", "OUTPUT_DIR"), "parameter", name -> tags("name", name));
    return in(
        "transformation",
        in(
                "info",
                tags(
                        "name",
                        "flow",
                        "size_rowset",
                        rowSetSize,
                        "feedback_shown",
                        true,
                        "feedback_size",
                        50_000)
                    + in("parameters", parameters))
            + connection
            + in("order", hops.toString())
            + steps
            + in("step_error_handling", errors.toString()));
  }
}
