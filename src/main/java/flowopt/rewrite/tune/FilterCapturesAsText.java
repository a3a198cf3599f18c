package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Task;
import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Schema;
import flowopt.steps.Shape;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Tests the whole text ahead of the Regex evaluation that cuts a filter's field out of it. */
final class FilterCapturesAsText extends FilterAsText {
  @Override
  public String label() {
    return "text tested before a regular expression takes it apart";
  }

  @Override
  Optional<TextGuard> testFor(Analysis analysis, List<Task> earlier, Column column) {
    return earlier.stream()
        .filter(task -> task.step().key().equals(column.value().stepKey()))
        .filter(task -> task.step().is("RegexEval") && isPlainText(column))
        .findFirst()
        .flatMap(regex -> testOf(analysis, regex, column));
  }

  private static boolean isPlainText(Column column) {
    Shape shape = column.shape();
    return shape.type() == FieldType.STRING && shape.comparesPlainly() && !shape.mayTrim();
  }

  /** Empty unless the column is a group's text as it stands, and null where nothing matches. */
  private static Optional<TextGuard> testOf(Analysis analysis, Task regex, Column column) {
    Element xml = regex.step().xml();
    Schema input = regex.facts().input();
    String key = column.value().fieldKey();
    List<Element> fields = xml.all("fields/field");
    List<String> keys =
        fields.stream().map(field -> Names.key(field.text("name"))).collect(Collectors.toList());
    int group = keys.indexOf(key);
    if (group < 0
        || group != keys.lastIndexOf(key)
        || keys.contains("")
        || !xml.flag("allowcapturegroups")
        || Names.key(xml.text("resultfieldname")).equals(key)
        || input.isOpen()
        || input.lists(key)
        || !fields.get(group).text("nullif").isEmpty()
        || !fields.get(group).text("ifnull").isEmpty()
        || !fields.get(group).text("trimtype").matches("(?i)|none")) {
      return Optional.empty();
    }
    return input
        .find(xml.text("matcher"))
        .filter(text -> text.type() == FieldType.STRING && ParsedDate.isJavaName(text.name()))
        .map(text -> new CaptureGuard(analysis, regex, text, column.name(), group + 1));
  }
}
