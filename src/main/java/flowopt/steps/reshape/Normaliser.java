package flowopt.steps.reshape;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Row normaliser. It copies raw values by their position in its list, not by their new name. */
final class Normaliser implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    step.fields().ignores(Aspect.OBJECT);
    Map<String, List<Shape>> rows = new LinkedHashMap<>();
    Map<String, Shape> added = new LinkedHashMap<>();
    Set<String> removed = new LinkedHashSet<>();
    for (Element field : step.xml().all("fields/field")) {
      Column source = step.fields().read(step.resolve(field.text("name")));
      rows.computeIfAbsent(field.text("value"), value -> new ArrayList<>()).add(source.shape());
      added.putIfAbsent(field.text("norm"), source.shape());
      removed.add(source.key());
    }
    if (rows.isEmpty() || rows.containsKey("")) {
      step.notUnderstood("it needs a type value for each field");
    }
    if (rows.values().stream().anyMatch(values -> values.size() > added.size())) {
      step.canThrow("one type has more values than there are new fields");
    }
    step.rows().multiplies();
    step.fields()
        .append(step.xml().text("typefield"), Shape.of(FieldType.STRING).with(Trait.EXACT));
    int position = 0;
    for (Map.Entry<String, Shape> field : added.entrySet()) {
      step.fields().append(field.getKey(), shapeAt(position++, field.getValue(), rows));
    }
    removed.forEach(step.fields()::remove);
  }

  /** A new field has the metadata of its first source, which the other values may not fit. */
  private static Shape shapeAt(int position, Shape first, Map<String, List<Shape>> rows) {
    for (List<Shape> values : rows.values()) {
      Shape value = position < values.size() ? values.get(position) : first;
      if (value.type() != first.type() || value.has(Trait.LAZY) != first.has(Trait.LAZY)) {
        return Shape.UNKNOWN;
      }
    }
    return first.with(Trait.EXACT, Shape.of(first.type()).has(Trait.EXACT));
  }
}
