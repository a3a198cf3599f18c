package flowopt.rewrite.tune;

import flowopt.analysis.Task;
import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Value;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Where a Date column was parsed from text that starts with its year, month and day. */
final class ParsedDate {
  /** What follows the day gives a time of day alone, with no zone. */
  private static final Pattern YEAR_FIRST =
      Pattern.compile("yyyy([-/])MM\\1dd(?:( |'T')[HmsS:.]+)?");

  /** The step that parses it. */
  final Task parser;

  /** As that step gets it. */
  final Column text;

  /** What stands between year, month and day. */
  final char separator;

  /** What follows the day; empty if the mask ends there. */
  final String terminator;

  private ParsedDate(Task parser, Column text, Matcher mask) {
    this.parser = parser;
    this.text = text;
    separator = mask.group(1).charAt(0);
    terminator = mask.group(2) == null ? "" : mask.group(2).replace("'", "");
  }

  /** Empty unless one of the tasks parsed the value, strictly and in the JVM's own time zone. */
  static Optional<ParsedDate> of(List<Task> tasks, Value date) {
    for (Task task : tasks) {
      if (task.step().key().equals(date.stepKey())) {
        return task.step().is("Calculator")
            ? calculated(tasks, task, date.fieldKey())
            : retyped(task, date.fieldKey());
      }
    }
    return Optional.empty();
  }

  /** Removing the time leaves the day as it is. */
  private static Optional<ParsedDate> calculated(List<Task> tasks, Task calculator, String key) {
    Optional<Element> found = entry(calculator.step().xml().all("calculation"), "field_name", key);
    if (!found.isPresent() || !found.get().text("value_type").equalsIgnoreCase("Date")) {
      return Optional.empty();
    }
    Element line = found.get();
    Optional<Column> operand = calculator.facts().input().find(line.text("field_a"));
    if (line.text("calc_type").equalsIgnoreCase("REMOVE_TIME_FROM_DATE")) {
      return operand.isPresent()
          ? of(tasks, operand.get().value())
          : calculated(tasks, calculator, Names.key(line.text("field_a")));
    }
    return operand
        .filter(column -> line.text("calc_type").equalsIgnoreCase("COPY_FIELD"))
        .flatMap(column -> parsed(calculator, column, line.text("conversion_mask")));
  }

  private static Optional<ParsedDate> retyped(Task select, String key) {
    Element xml = select.step().xml();
    boolean keepsNames = xml.all("fields/field").stream().allMatch(ParsedDate::keepsItsName);
    return entry(xml.all("fields/meta"), "name", key)
        .filter(
            change ->
                select.step().is("SelectValues")
                    && keepsNames
                    && change.text("type").equalsIgnoreCase("Date")
                    && change.text("date_format_lenient").matches("(?i)|false|n")
                    && change.text("date_format_locale").isEmpty()
                    && change.text("date_format_timezone").isEmpty()
                    && change.text("encoding").isEmpty())
        .flatMap(
            change ->
                select
                    .facts()
                    .input()
                    .find(key)
                    .flatMap(text -> parsed(select, text, change.text("conversion_mask"))));
  }

  private static boolean keepsItsName(Element field) {
    return field.text("rename").isEmpty() || field.text("rename").equals(field.text("name"));
  }

  private static Optional<Element> entry(List<Element> entries, String tag, String key) {
    return entries.stream().filter(entry -> Names.key(entry.text(tag)).equals(key)).findFirst();
  }

  private static boolean isJavaName(String name) {
    return name.matches("[A-Za-z_]\\w*") && !SourceVersion.isKeyword(name);
  }

  private static Optional<ParsedDate> parsed(Task parser, Column text, String mask) {
    Matcher parts = YEAR_FIRST.matcher(mask);
    return text.type() == FieldType.STRING && isJavaName(text.name()) && parts.matches()
        ? Optional.of(new ParsedDate(parser, text, parts))
        : Optional.empty();
  }
}
