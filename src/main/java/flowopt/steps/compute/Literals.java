package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.BOOLEAN;
import static flowopt.steps.field.FieldType.STRING;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.regex.Pattern;

/** What becomes of a value that is typed into a step's settings. */
public final class Literals {
  private static final Pattern DIGITS = Pattern.compile("\\d{1,18}");
  private static final Pattern PLAIN_MASK = Pattern.compile("#+0?|0+");

  private Literals() {}

  /** The shape of a field that has a {@code type} and holds one value in every row. */
  public static Shape constant(Element field) {
    Shape shape = Shape.of(field.text("type")).with(Trait.EXACT).ofKettlesClass();
    return field.flag("set_empty_string") ? emptied(shape) : shape;
  }

  /** Kettle stores an empty String whatever the field's type is, and later casts then fail. */
  static Shape emptied(Shape shape) {
    return shape.type() == STRING ? shape.with(Trait.EXACT, false) : Overwritten.unreliable(shape);
  }

  /**
   * Declares that the text is parsed, once rows arrive, to the column's type. Without a mask of its
   * own it is parsed with the column's, which may demand a prefix or any date layout.
   */
  static void parse(Declaration step, Column column, String text, String mask) {
    FieldType type = column.type();
    boolean plain = DIGITS.matcher(text).matches() && PLAIN_MASK.matcher(mask).matches();
    if (!(type == STRING || type == BOOLEAN || text.isEmpty() || (type.isNumeric() && plain))) {
      step.canThrow("it parses a value with the format of " + column);
    }
  }
}
