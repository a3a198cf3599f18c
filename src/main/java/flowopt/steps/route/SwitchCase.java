package flowopt.steps.route;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Declaration;
import flowopt.steps.Parsers;
import flowopt.steps.StepType;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;

/** Switch / case. It converts its field to the cases' type, and treats empty text as null. */
final class SwitchCase implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    Element xml = step.xml();
    Column field = step.fields().read(xml.at("fieldname"));
    FieldType type = FieldType.named(xml.text("case_value_type"));
    new Parsers(step).convert(field, type);
    boolean isText = type == FieldType.STRING;
    boolean parses = isText || !xml.flag("use_contains");
    Map<String, String> targets = new HashMap<>();
    // It finds the case by Java's equals, by which a database's date equals no plain one.
    if (!type.isMutable()) {
      step.fields().ignores(field, Aspect.OBJECT);
    }
    step.fields().ignores(field, Aspect.FLAGS);
    if (field.type() == type) {
      step.fields().ignoresFormatOf(field);
    }
    for (Element option : xml.all("cases/case")) {
      if (!step.sendsTo(option.at("target_step"), "case " + option.text("value"))) {
        step.notUnderstood("one of its cases has no target step");
      }
      Optional<String> value = valueOf(xml, type, option.text("value"));
      parses &= value.isPresent();
      String target = Names.key(option.text("target_step"));
      String earlier = targets.putIfAbsent(value.orElse(""), target);
      if (earlier != null && !earlier.equals(target)) {
        step.rows().sharesArrays();
      }
    }
    if (!step.sendsTo(xml.at("default_target_step"), "default")) {
      step.rows().drops();
    }
    if (!parses || !field.type().alwaysConvertsTo(type)) {
      step.canThrow("it converts " + field + " or its case values to another type");
    }
    if (!parses && new HashSet<>(targets.values()).size() > 1) {
      // Two spellings may be one value, whose rows then go to both targets.
      step.rows().sharesArrays();
    }
    if (Condition.hasOneText(field.shape()) && (isText || field.type() != FieldType.STRING)) {
      step.respectsEquality();
    }
  }

  /** One spelling for each value, if the text is certain to parse. */
  private static Optional<String> valueOf(Element xml, FieldType type, String text) {
    if (type == FieldType.STRING || text.isEmpty()) {
      return Optional.of(text.trim().isEmpty() ? "" : text);
    }
    if (type == FieldType.BOOLEAN) {
      return Optional.of(Boolean.toString(text.matches("(?i)y|yes|true|1")))
          .filter(value -> !text.trim().isEmpty());
    }
    boolean plain =
        (xml.text("case_value_format") + xml.text("case_value_decimal")).isEmpty()
            && xml.text("case_value_group").isEmpty();
    return type.isNumeric() && plain && Condition.isWholeNumber(text)
        ? Optional.of(Long.valueOf(text).toString())
        : Optional.empty();
  }
}
