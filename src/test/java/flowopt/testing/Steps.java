package flowopt.testing;

import flowopt.ktr.Element;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Stock steps in a few words each. Lists are separated by spaces. */
public final class Steps {
  public static final String ORDERS = "id:Integer customer:String region:String amount:Integer";

  private Steps() {}

  /** Tags from {@code "name=a", "file/name=b"}. */
  public static Element tags(String tag, String... settings) {
    Element element = Element.of(tag);
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      element = element.with(parts[0], parts[1]);
    }
    return element;
  }

  public static Step step(String name, String type, String... settings) {
    return with(Step.create(name, type), settings);
  }

  public static Step with(Step step, String... settings) {
    Element xml = step.xml();
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      xml = xml.with(parts[0], parts[1]);
    }
    return new Step(xml);
  }

  /** One {@code field} for each word, with the word's parts put into the settings' %s. */
  private static Element each(String parent, String words, String... settings) {
    List<Element> fields = new ArrayList<>();
    for (String word : words.isEmpty() ? new String[0] : words.split(" ")) {
      Object[] parts = Arrays.copyOf(word.split(":"), 3, Object[].class);
      Arrays.setAll(parts, i -> parts[i] == null ? "" : parts[i]);
      fields.add(
          tags(
              "field",
              Arrays.stream(settings).map(s -> s.formatted(parts)).toArray(String[]::new)));
    }
    return Element.of(parent, fields);
  }

  /** A CSV file with the columns {@code "id:Integer name:String"}. */
  public static Step csv(String name, String columns) {
    return with(
        Step.create(name, "CsvInput", each("fields", columns, "name=%1$s", "type=%2$s")),
        "filename=" + name + ".csv",
        "separator=,",
        "header=Y",
        "buffer_size=50000",
        "lazy_conversion=N");
  }

  /** A Table input, whose columns are not in the file. */
  public static Step query(String name) {
    return step(name, "TableInput", "connection=db", "sql=SELECT * FROM " + name, "limit=0");
  }

  /** A Stream lookup of one String field. */
  public static Step lookup(String name, String from, String key, String value) {
    Element lookup =
        Element.of(
            "lookup",
            tags("key", "name=" + key, "field=" + key),
            tags("value", "name=" + value, "rename=" + value, "type=String"));
    return with(Step.create(name, "StreamLookup", lookup), "from=" + from, "preserve_memory=N");
  }

  public static Step dbLookup(String name, String table, String key, String value) {
    Element lookup =
        Element.of(
            "lookup",
            Element.leaf("table", table),
            tags("key", "name=" + key, "field=" + key, "condition=="),
            tags("value", "name=" + value, "rename=" + value, "type=String"));
    return with(Step.create(name, "DBLookup", lookup), "connection=db", "cache=N");
  }

  /** Filter rows on {@code "region = north AND amount > 5"}, with no target named. */
  public static Step filter(String name, String condition) {
    String[] words = condition.split(" ");
    List<Element> parts = new ArrayList<>();
    for (int i = 0; i < words.length; i += 4) {
      String type = words[i + 2].matches("\\d+") ? "Integer" : "String";
      Element part =
          tags("condition", "negated=N", "leftvalue=" + words[i], "function=" + words[i + 1])
              .add(
                  tags(
                      "value",
                      "name=constant",
                      "type=" + type,
                      "text=" + words[i + 2],
                      "isnull=N"));
      parts.add(i == 0 ? part : part.with("operator", words[i - 1].replace('_', ' ')));
    }
    Element root =
        parts.size() == 1
            ? parts.get(0)
            : tags("condition", "negated=N").add(Element.of("conditions", parts));
    return with(
        Step.create(name, "FilterRows", Element.of("compare", root)),
        "send_true_to=",
        "send_false_to=");
  }

  public static Step filter(String name, String condition, String onTrue, String onFalse) {
    return with(filter(name, condition), "send_true_to=" + onTrue, "send_false_to=" + onFalse);
  }

  /** A condition back in the words of {@link #filter}. */
  public static String condition(Step filter) {
    return words(filter.xml().find("compare/condition").orElseThrow(), true);
  }

  private static String words(Element condition, boolean outermost) {
    List<Element> parts = condition.all("conditions/condition");
    StringBuilder text = new StringBuilder();
    for (Element part : parts) {
      text.append(text.isEmpty() ? "" : " " + part.text("operator") + " ")
          .append(words(part, false));
    }
    String plain =
        parts.isEmpty()
            ? String.join(
                " ",
                condition.text("leftvalue"),
                condition.text("function"),
                condition.text("value/text"))
            : text.toString();
    return condition.flag("negated")
        ? "NOT(" + plain + ")"
        : outermost || parts.size() < 2 ? plain : "(" + plain + ")";
  }

  /** A Calculator with one Integer result, such as {@code calc("c", "r", "DIVIDE", "a", "b")}. */
  public static Step calc(String name, String result, String function, String a, String b) {
    return Step.create(
        name,
        "Calculator",
        tags(
            "calculation",
            "field_name=" + result,
            "calc_type=" + function,
            "field_a=" + a,
            "field_b=" + b,
            "value_type=Integer",
            "remove=N"));
  }

  /** A script with one Integer result. */
  public static Step script(String name, String code, String result) {
    Element scripts =
        Element.of(
            "jsScripts",
            tags("jsScript", "jsScript_type=0", "jsScript_name=main", "jsScript_script=" + code));
    Element fields =
        each("fields", result, "name=%1$s", "rename=%1$s", "type=Integer", "replace=N");
    return with(
        Step.create(name, "ScriptValueMod", scripts, fields),
        "compatible=N",
        "optimizationLevel=9");
  }

  /** Select values that keeps {@code "id region:area"}, renaming after a colon. */
  public static Step select(String name, String fields) {
    return Step.create(
        name,
        "SelectValues",
        each("fields", fields, "name=%1$s", "rename=%2$s", "length=-2", "precision=-2"));
  }

  public static Step sort(String name, String keys) {
    Element fields = each("fields", keys, "name=%1$s", "ascending=Y", "case_sensitive=Y");
    return with(
        Step.create(name, "SortRows", fields),
        "directory=%%java.io.tmpdir%%",
        "prefix=sort",
        "sort_size=1000000");
  }

  /** Group by with aggregates such as {@code "total:amount:SUM"}. */
  public static Step group(String name, String keys, String aggregates) {
    Element fields = each("fields", aggregates, "aggregate=%1$s", "subject=%2$s", "type=%3$s");
    return with(
        Step.create(name, "GroupBy", each("group", keys, "name=%1$s"), fields),
        "all_rows=N",
        "give_back_row=N");
  }

  public static Step unique(String name, String keys) {
    return Step.create(name, "Unique", each("fields", keys, "name=%1$s", "case_insensitive=N"));
  }

  public static Step sequence(String name, String field) {
    return step(
        name,
        "Sequence",
        "valuename=" + field,
        "use_counter=Y",
        "start_at=1",
        "increment_by=1",
        "max_value=999999999");
  }

  public static Step split(String name, String field, String part) {
    return step(
        name, "SplitFieldToRows3", "splitfield=" + field, "delimiter=;", "newfield=" + part);
  }

  public static Step join(String name, String kind, String left, String right, String key) {
    return step(
        name,
        "MergeJoin",
        "join_type=" + kind,
        "step1=" + left,
        "step2=" + right,
        "keys_1/key=" + key,
        "keys_2/key=" + key);
  }

  public static Step append(String name, String head, String tail) {
    return step(name, "Append", "head_name=" + head, "tail_name=" + tail);
  }

  public static Step dummy(String name) {
    return Step.create(name, "Dummy");
  }

  /** A Text file output of the listed fields; with none listed, of the whole row. */
  public static Step file(String name, String fields) {
    return with(
        Step.create(name, "TextFileOutput", each("fields", fields, "name=%1$s")),
        "separator=;",
        "header=Y",
        "format=UNIX",
        "file/name=${OUT}/" + name,
        "file/extention=txt");
  }

  public static Step copying(Step step) {
    return with(step, "distribute=N");
  }
}
