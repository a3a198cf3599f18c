package flowopt.steps.combine;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Column;
import flowopt.steps.Declaration;
import flowopt.steps.FieldType;
import flowopt.steps.Schema;
import flowopt.steps.Shape;
import flowopt.steps.Shape.Trait;
import flowopt.steps.StepType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Stream lookup. It loads its info stream before any main row, so a failure there does not depend
 * on where the step stands.
 */
final class StreamLookup implements StepType {
  @Override
  public void declare(Declaration step) {
    Element xml = step.xml();
    Schema info = step.infoInput(xml.at("from"));
    List<Element> keys = xml.all("lookup/key");
    if (keys.isEmpty()) {
      step.notUnderstood("it has no key");
    }
    Set<String> seen = new HashSet<>();
    for (Element key : keys) {
      Column own = step.fields().read(key.at("name"));
      Column other = step.fields().requireIn(info, key.at("field"));
      if (!seen.add(own.key())) {
        step.canThrow("it lists the key " + own + " twice");
      }
      // A lazy key of another type is converted once too often.
      if (!own.type().alwaysConvertsTo(other.type())
          || (own.type() != other.type()
              && (own.shape().has(Trait.LAZY) || other.type() == FieldType.TIMESTAMP))) {
        step.canThrow(own + " is not known to have the type of the key that it is matched with");
      }
    }
    if (xml.flag("preserve_memory") && xml.flag("integer_pair") && !xml.flag("sorted_list")) {
      step.canThrow("its integer index fails on a null key");
    }
    appendValues(step, info, (value, found) -> shapeOf(step, value, found));
  }

  /** Adds the listed fields of the info stream, as Fuzzy match does too. */
  static void appendValues(
      Declaration step, Schema info, BiFunction<Element, Shape, Shape> shapeOfValue) {
    Set<String> used = new HashSet<>();
    for (Element value : step.xml().all("lookup/value")) {
      Column source = step.fields().requireIn(info, value.at("name"));
      String name = DatabaseSteps.outputName(value, "rename", "name");
      // Kettle renames the info fields one by one, and then searches among the new names.
      if (!used.add(source.key())) {
        step.notUnderstood("it fetches or renames " + source + " twice");
      }
      used.add(Names.key(name));
      step.fields().appendRenaming(name, shapeOfValue.apply(value, source.shape()));
    }
  }

  /**
   * A match has the info field's metadata, and so has the default, although it is parsed as the
   * declared type. That type shows only when the info stream is empty.
   */
  private static Shape shapeOf(Declaration step, Element value, Shape found) {
    FieldType declared = FieldType.named(value.text("type"));
    String fallback = value.text("default");
    boolean hasFallback = declared == FieldType.BOOLEAN || !fallback.isEmpty();
    if (!fallback.trim().isEmpty() && !takesDefault(declared)) {
      step.canThrow("it cannot parse a default for " + Names.quote(value.text("name")));
    }
    boolean nullText = declared.mayBeText() && !hasFallback;
    if ((declared != found.type() && !nullText) || (hasFallback && found.has(Trait.LAZY))) {
      return Shape.UNKNOWN;
    }
    // Trimming metadata could make a padded default equal to another value.
    boolean alters =
        hasFallback && (declared == FieldType.BIG_NUMBER || !fallback.equals(fallback.trim()));
    return found
        .with(Trait.EXACT, found.has(Trait.EXACT) && !alters)
        .with(Trait.COLLATED, !found.comparesPlainly())
        .with(
            Trait.MISDECLARED,
            found.has(Trait.MISDECLARED)
                || (declared != found.type() && !found.type().mayBeText()));
  }

  private static boolean takesDefault(FieldType type) {
    return type != FieldType.UNKNOWN && type != FieldType.BINARY && type != FieldType.TIMESTAMP;
  }
}
