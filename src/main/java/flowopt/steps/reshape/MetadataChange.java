package flowopt.steps.reshape;

import flowopt.ktr.Element;
import flowopt.steps.DayRole;
import flowopt.steps.Declaration;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Masks;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.Locale;

/** One line of Select values' Meta-data tab. It is always a write, since it resets the locale. */
final class MetadataChange {
  private MetadataChange() {}

  static void declare(Declaration step, Element change) {
    Column old = step.fields().require(step.resolve(change.text("name")));
    String typeName = change.text("type");
    boolean keepsType =
        typeName.isEmpty() || typeName.equals("-") || typeName.equalsIgnoreCase("None");
    FieldType type = keepsType ? old.type() : FieldType.named(typeName);
    String storage = change.text("storage_type").toLowerCase(Locale.ROOT);
    boolean unpacks = storage.equals("normal") && old.shape().has(Trait.LAZY);
    boolean converts = !keepsType && (type != old.type() || type == FieldType.UNKNOWN);
    String mask = change.text("conversion_mask");
    Shape shape = converts ? converted(old.shape(), type) : old.shape();
    step.fields().ignoresObjectOf(old, keepsType ? FieldType.DATE : type);
    if (converts && old.type() == FieldType.STRING) {
      shape = shape.withFreshObjects();
    }
    if (converts && type == FieldType.DATE && parsesStrictly(change)) {
      step.plays(() -> DayRole.parses(old, mask));
    }
    if (converts || unpacks) {
      step.fields().read(old.name());
    }
    // A lazy value that is unpacked and converted is cast to bytes a second time.
    if (converts
        && (unpacks
            || !old.type().alwaysConvertsTo(type)
            || (type == FieldType.STRING && !Masks.canFormat(old.type(), mask)))) {
      step.canThrow("it converts " + old + " to " + type.label());
    }
    // Lazy bytes are then decoded by that encoding, where converted text is only written in it.
    boolean recodes = old.shape().has(Trait.LAZY) && !change.text("encoding").isEmpty();
    // Any other storage is only claimed, and a bad mask fails in whichever step formats the value.
    if (recodes
        || storage.equals("binary-string")
        || storage.equals("indexed")
        || !Masks.canFormat(type, mask)) {
      shape = Shape.UNKNOWN;
    }
    step.fields()
        .overwrite(
            old.name(),
            shape
                .with(Trait.LAZY, shape.has(Trait.LAZY) && !unpacks)
                .with(Trait.VOLATILE, old.shape().has(Trait.VOLATILE)));
  }

  /** In the JVM's own time zone, too. */
  private static boolean parsesStrictly(Element change) {
    return change.text("date_format_lenient").matches("(?i)|false|n")
        && (change.text("date_format_locale")
                + change.text("date_format_timezone")
                + change.text("encoding"))
            .isEmpty();
  }

  private static Shape converted(Shape old, FieldType type) {
    // A field of unknown type may have the new one already, and then stays as it is.
    boolean unknown = old.type() == FieldType.UNKNOWN;
    // Text inherits case, collation and trimming, which are not tracked on other types.
    boolean inherits = type.mayBeText() && !unknown;
    Shape shape =
        Shape.of(type)
            .with(Trait.LAZY, unknown && old.has(Trait.LAZY))
            .with(Trait.COLLATED, inherits || (unknown && !old.comparesPlainly()))
            .withDoubtsOf(
                old.mayPad() ? Shape.of(type).withUnknown(Aspect.PADDING) : Shape.of(type));
    shape = inherits ? shape.withUnknown(Aspect.COLLATION) : shape;
    return type.mayBeText() ? shape.withUnknown(Aspect.TRIM) : shape;
  }
}
