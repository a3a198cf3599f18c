package flowopt.steps.combine;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Declaration;
import flowopt.steps.Lookup;
import flowopt.steps.Parsers;
import flowopt.steps.StepType;
import flowopt.steps.Variant;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.ArrayList;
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
    Element from = xml.at("from");
    step.rows().areMapped();
    step.infoInput(from);
    step.editsItsInput();
    List<Column> keys = new ArrayList<>();
    List<Column> infoKeys = new ArrayList<>();
    for (Element key : xml.all("lookup/key")) {
      Column own = step.fields().read(key.at("name"));
      if (keys.contains(own)) {
        step.canThrow("it lists the key " + own + " twice");
      }
      keys.add(own);
      infoKeys.add(step.fields().requireIn(from, key.at("field")));
      match(step, own, infoKeys.get(infoKeys.size() - 1));
    }
    if (keys.isEmpty()) {
      step.notUnderstood("it has no key");
    }
    step.looksUp(new Lookup(from.text(), keys, infoKeys, declareMode(step)));
    appendValues(step, (value, found) -> shapeOf(step, value, found));
    // Without lookup rows each value gets its declared type, and Kettle passes on none of no type.
    if (xml.all("lookup/value").stream()
        .noneMatch(value -> FieldType.named(value.text("type")) == FieldType.UNKNOWN)) {
      step.needsNoLookupRows();
    }
  }

  /** Keys compare by the flags of the lookup rows. */
  private static void match(Declaration step, Column own, Column other) {
    new Parsers(step).convert(own, other.type());
    step.fields().ignores(other, Aspect.OBJECT);
    step.fields().ignores(own, Aspect.OBJECT);
    step.fields().ignores(own, Aspect.FLAGS);
    if (own.type() == other.type()) {
      step.fields().ignoresFormatOf(own);
    }
    if (other.type().mayBeText()) {
      step.matchesTextOf(own);
    }
    // A lazy key of another type is converted once too often.
    if (!own.type().alwaysConvertsTo(other.type())
        || (own.type() != other.type()
            && (own.shape().has(Trait.LAZY) || other.type() == FieldType.TIMESTAMP))) {
      step.canThrow(own + " is not known to have the type of the key that it is matched with");
    }
  }

  /**
   * Returns whether keys are matched by their values or bytes, not by their order or as numbers.
   */
  private static boolean declareMode(Declaration step) {
    Element xml = step.xml();
    boolean preserves = xml.flag("preserve_memory");
    boolean sorted = preserves && xml.flag("sorted_list");
    boolean integers = preserves && !sorted && xml.flag("integer_pair");
    step.worksInMode(sorted ? "sorted" : integers ? "integers" : preserves ? "packed" : "hashed");
    step.setsAside(xml.at("preserve_memory"), xml.at("sorted_list"), xml.at("integer_pair"));
    step.keeps(preserves ? "its lookup rows packed" : "its lookup rows");
    if (integers) {
      step.canThrow("its integer index fails on a null key");
    }
    if (preserves) {
      step.offers(Variant.UNPACKED, lookup -> lookup.with("preserve_memory", "N"));
    }
    return !sorted && !integers;
  }

  /** Adds the listed fields of the info stream, as Fuzzy match does too. */
  static void appendValues(Declaration step, BiFunction<Element, Shape, Shape> shapeOfValue) {
    Set<String> used = new HashSet<>();
    step.optionalParts(
        step.xml().all("lookup/value"),
        value -> {
          Column source = step.fields().requireIn(step.xml().at("from"), value.at("name"));
          String name = DatabaseSteps.outputName(value, "rename", "name");
          // Kettle renames the info fields one by one, and then searches among the new names.
          if (!used.add(source.key())) {
            step.notUnderstood("it fetches or renames " + source + " twice");
          }
          used.add(Names.key(name));
          step.fields().ignores(source, Aspect.OBJECT);
          step.fields().appendRenaming(name, shapeOfValue.apply(value, source.shape()));
        });
  }

  /**
   * A match has the info field's metadata, and so has the default, although it is parsed as the
   * declared type. That type shows only when the info stream is empty.
   */
  private static Shape shapeOf(Declaration step, Element value, Shape found) {
    Element xml = step.xml();
    FieldType declared = FieldType.named(value.text("type"));
    String fallback = value.text("default");
    boolean hasFallback = declared == FieldType.BOOLEAN || !fallback.isEmpty();
    if (!fallback.trim().isEmpty() && !takesDefault(declared)) {
      step.canThrow("it cannot parse a default for " + Names.quote(value.text("name")));
    }
    boolean unpacks = xml.flag("preserve_memory") && !xml.flag("sorted_list");
    Shape shape =
        !unpacks
            ? found.asItIs().shared()
            : hasFallback
                ? found.asItIs().withUnknown(Aspect.SHARING)
                : found.asItIs().withFreshObjects();
    boolean hasRows = step.hasRowsFrom(xml.at("from"));
    if (hasRows && !hasFallback) {
      step.fetches();
      return shape;
    }
    boolean nullText = declared.mayBeText() && !hasFallback;
    if ((declared != found.type() && !nullText) || (hasFallback && found.has(Trait.LAZY))) {
      return Shape.UNKNOWN;
    }
    // Trimming metadata could make a padded default equal to another value.
    boolean alters =
        hasFallback && (declared == FieldType.BIG_NUMBER || !fallback.equals(fallback.trim()));
    shape = shape.with(Trait.EXACT, found.has(Trait.EXACT) && !alters);
    return hasRows
        ? shape
        : shape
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
