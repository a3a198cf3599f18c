package flowopt.steps.reshape;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.steps.Declaration;
import flowopt.steps.Fields;
import flowopt.steps.Handover;
import flowopt.steps.Part;
import flowopt.steps.StepType;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Select values, which applies its three tabs in turn: select, remove, and change metadata. */
final class SelectValues implements StepType {
  /** The length or precision that leaves the field's own. */
  private static final int UNCHANGED = -2;

  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    List<Element> listed = step.xml().all("fields/field");
    List<Element> removed = step.xml().all("fields/remove");
    List<Element> changed = step.xml().all("fields/meta");
    if (listed.isEmpty() && removed.isEmpty() && changed.isEmpty()) {
      step.notUnderstood("it lists no field");
    }
    if (!listed.isEmpty()) {
      select(step, listed);
    }
    step.optionalParts(removed, field -> step.fields().remove(ignoring(step, field).name()));
    requireSeparateNames(step, changed);
    for (Element field : changed) {
      step.part(
          field,
          () -> {
            MetadataChange.declare(step, field);
            step.fields().rename(field.text("name"), newName(step, field));
          });
      if (!step.fields().current().lists(field.text("name"))) {
        step.leavesStale(field.text("name"));
      }
    }
  }

  private static void select(Declaration step, List<Element> listed) {
    Fields fields = step.fields();
    boolean keepsRest = step.xml().flag("fields/select_unspecified");
    List<Column> kept = new ArrayList<>();
    List<Column> rest = new ArrayList<>(fields.current().columns());
    List<Part> entries =
        step.optionalParts(
            listed,
            field -> {
              Column column = ignoring(step, field);
              kept.add(column.named(newName(step, field)));
              rest.remove(column);
            });
    fields.areHandedOver(keepsRest ? Handover.MAY_COPY : Handover.COPIED);
    if (keepsRest && fields.current().isOpen()) {
      // A field that another step adds would be sorted in among the unknown ones.
      fields.sensitiveTo(name -> true);
      requireSeparateNames(step, listed);
      for (int i = 0; i < kept.size(); i++) {
        String name = listed.get(i).text("name");
        String newName = kept.get(i).name();
        step.within(entries.get(i), () -> fields.rename(name, newName));
      }
    } else {
      rest.sort(Comparator.comparing(Column::name));
      kept.addAll(keepsRest ? rest : Collections.emptyList());
      fields.keepOnly(kept, SelectValues::carry);
    }
    for (int i = 0; i < listed.size(); i++) {
      if (listed.get(i).number("length", UNCHANGED) != UNCHANGED
          || listed.get(i).number("precision", UNCHANGED) != UNCHANGED) {
        Column column = kept.get(i);
        step.within(entries.get(i), () -> fields.overwrite(column.name(), column.shape()));
      }
    }
  }

  /** The field that an entry only passes on or removes. */
  private static Column ignoring(Declaration step, Element entry) {
    Column column = step.fields().require(step.resolve(entry.text("name")));
    step.fields().ignores(column, Aspect.allBut());
    return column;
  }

  /** With no new name, a field keeps its own spelling, whatever the spelling in the list. */
  private static String newName(Declaration step, Element field) {
    String name = step.resolve(field.text("name"));
    return field.text("rename").isEmpty()
        ? step.fields().current().find(name).map(Column::name).orElse(name)
        : field.text("rename");
  }

  /** Values are found by their old names, but metadata by the names given so far. */
  private static void requireSeparateNames(Declaration step, List<Element> fields) {
    Set<String> used = new HashSet<>();
    for (Element field : fields) {
      if (!used.add(Names.key(field.text("name")))) {
        step.notUnderstood("it uses the name " + Names.quote(field.text("name")) + " twice");
      }
      used.add(Names.key(field.text("rename")));
    }
  }

  private static Optional<Step> carry(Step step, Column column) {
    for (Element entry : step.xml().at("fields").children()) {
      if (entry.text("name").equalsIgnoreCase(column.name())
          || entry.text("rename").equalsIgnoreCase(column.name())) {
        return Optional.empty();
      }
    }
    Element field = Element.of("field").with("name", column.name());
    return Optional.of(new Step(step.xml().update("fields", fields -> fields.add(field))));
  }
}
