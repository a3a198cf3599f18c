package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.field.Column;
import flowopt.steps.field.Masks;
import flowopt.steps.field.Shape.Trait;
import flowopt.steps.field.Value;
import java.util.HashSet;
import java.util.Set;

/**
 * The date masks with a time zone that one step sets or finds on its fields. Java's parser keeps
 * the last zone that it read by name, and prefers it for a name that several zones have: CST is
 * Chicago's time, but China's after "China Standard Time".
 */
final class ZoneMasks {
  private final StepFacts facts;

  /** The texts next to such a mask in the settings, among which is the name of its field. */
  private final Set<String> named = new HashSet<>();

  ZoneMasks(StepFacts facts) {
    this.facts = facts;
    collect(facts.step.xml());
  }

  private void collect(Element xml) {
    for (Element child : xml.children()) {
      if (Masks.readsZone(child.text()) && Names.key(child.tag()).matches(".*(mask|format).*")) {
        xml.children().forEach(setting -> named.add(Names.key(setting.text())));
      }
      collect(child);
    }
  }

  /** Whether the step may parse a date by such a mask. */
  boolean areParsedBy() {
    return facts.allParts().stream()
        .anyMatch(part -> (!named.isEmpty() || usesOne(part)) && mayParse(part));
  }

  /** Whether a value that the step writes may get such a mask, or inherit one. */
  boolean mayBeOn(Value value) {
    return named.contains(value.fieldKey())
        || usesOne(facts.common)
        || facts.parts.stream().anyMatch(part -> part.writes.contains(value) && usesOne(part));
  }

  private boolean usesOne(Part part) {
    for (Part.Use use : part.uses) {
      Column column = use.column();
      if (column.shape().has(Trait.ZONE_IN_MASK) || named.contains(column.key())) {
        return true;
      }
    }
    return false;
  }

  /** No part can parse text as a date and be sure not to fail. */
  private static boolean mayParse(Part part) {
    return part.uses.stream()
        .map(Part.Use::column)
        .anyMatch(
            column ->
                (column.shape().has(Trait.LAZY) && column.type().isMutable())
                    || (column.type().mayBeText() && part.throwReason != null));
  }
}
