package flowopt.steps.route;

import flowopt.ktr.Element;
import flowopt.steps.Column;
import flowopt.steps.Declaration;
import flowopt.steps.FieldType;
import flowopt.steps.Masks;
import flowopt.steps.Shape;
import flowopt.steps.Shape.Trait;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The condition tree of Filter rows and Join rows: what it reads, and whether it can throw. */
public final class Condition {
  private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d{1,18}");
  private static final Pattern FINITE = Pattern.compile("[-\\d., ]{0,99}");

  /** Java matches a repeated group by recursion, which overflows the stack on long text. */
  private static final Pattern REPEATED_GROUP = Pattern.compile("\\)([*+]|\\{\\d+,})");

  private static final Pattern EMPTY_LIST_ITEM = Pattern.compile("(^|;)\\\\*;|(^|;)\\\\+$");

  private final Declaration step;
  private final List<Column> reads = new ArrayList<>();
  private boolean respectsEquality = true;

  private Condition(Declaration step) {
    this.step = step;
  }

  /** Declares the step's condition, as evaluated on the current row. */
  public static Condition declare(Declaration step) {
    Condition condition = new Condition(step);
    Optional<Element> root = step.xml().find("compare/condition");
    if (root.isPresent()) {
      condition.visit(root.get());
    } else if (step.xml().find("compare/key").isPresent()) {
      step.notUnderstood("its condition is in an old format; save it again from Spoon");
    }
    return condition;
  }

  /** Declares several conditions that must all hold. */
  public static Condition declare(Declaration step, List<Element> roots) {
    Condition condition = new Condition(step);
    roots.forEach(condition::visit);
    return condition;
  }

  List<Column> reads() {
    return reads;
  }

  /** Whether values that compare equal always get the same answer. */
  boolean respectsEquality() {
    return respectsEquality;
  }

  private void visit(Element condition) {
    List<Element> parts = condition.all("conditions/condition");
    parts.forEach(this::visit);
    if (parts.isEmpty()) {
      // Kettle insists on every named field, even one that the function ignores.
      Column left = read(condition.at("leftvalue"));
      Column right = read(condition.at("rightvalue"));
      if (left != null) {
        test(condition, left, right);
      }
    }
  }

  private @Nullable Column read(Element tag) {
    if (tag.text().isEmpty()) {
      return null;
    }
    Column column = step.fields().read(tag);
    reads.add(column);
    return column;
  }

  private void test(Element condition, Column left, @Nullable Column right) {
    String function = function(condition);
    Element constant = condition.find("value").orElse(null);
    if (compares(condition)) {
      compare(left, right, constant);
    } else if (!function.matches("TRUE|IS (NOT )?NULL")) {
      respectsEquality &= hasOneText(left.shape());
      step.matchesTextOf(left);
      if (right == null) {
        matchConstant(function, left, constant);
      } else {
        matchField(function, right);
      }
    }
  }

  private void compare(Column left, @Nullable Column right, @Nullable Element constant) {
    if (left.type().mayBeText() && (right != null || !survivesEncoding(constant))) {
      // Against a lazy field, the other value is encoded as the platform's text, then decoded and
      // trimmed as the file's. So the answer can change where a step converts the field.
      step.fields().sensitiveTo(left.name()::equalsIgnoreCase);
    }
    if (left.type() == FieldType.STRING
        && constant != null
        && !isNull(constant)
        && typeOf(constant) != FieldType.STRING) {
      // That fails only while the field is lazy, whatever else in the condition can fail.
      step.fields().sensitiveTo(left.name()::equalsIgnoreCase);
    }
    if (right != null) {
      compareFields(left, right);
    }
    if (right == null || (constant != null && !isNull(constant))) {
      compareConstant(left, constant);
    }
  }

  /** Whether a simple condition compares two values. Kettle takes a word that it lacks for "=". */
  public static boolean compares(Element condition) {
    return !function(condition)
        .matches("TRUE|IS (NOT )?NULL|REGEXP|LIKE|IN LIST|CONTAINS|(STARTS|ENDS) WITH");
  }

  private static String function(Element condition) {
    return condition.text("function").trim().toUpperCase(Locale.ROOT);
  }

  /** Whether text is the same once it is encoded by the platform and read back from a file. */
  private static boolean survivesEncoding(@Nullable Element constant) {
    String text = constant == null ? "" : constant.text("text");
    return text.equals(text.trim()) && StandardCharsets.US_ASCII.newEncoder().canEncode(text);
  }

  /** Whether equal values have one text, apart from null and the empty string. */
  static boolean hasOneText(Shape shape) {
    return shape.type() == FieldType.STRING
        ? !shape.has(Trait.IGNORES_CASE) && !shape.has(Trait.COLLATED)
        : shape.with(Trait.LAZY, false).equalMeansIdentical();
  }

  private void compareFields(Column left, Column right) {
    if (left.type() == FieldType.STRING) {
      step.formats(right);
    }
    if (left.type().mayBeText() && left.shape().has(Trait.LAZY)) {
      // While both are lazy, the right one's bytes are decoded and trimmed as the left one's.
      step.fields().sensitiveTo(right.name()::equalsIgnoreCase);
    }
    // The left field's flags apply to both.
    respectsEquality &=
        right.shape().equalMeansIdentical()
            || (left.type() == right.type() && hasOneText(right.shape()));
    if (!comparesSafely(left, right.type())) {
      step.canThrow("it compares " + left + " with " + right + ", which has another type");
    }
  }

  private void compareConstant(Column left, @Nullable Element constant) {
    if (constant == null || typeOf(constant) == FieldType.UNKNOWN) {
      step.canThrow("it has no value to compare " + left + " with");
      return;
    }
    FieldType type = typeOf(constant);
    boolean parses =
        left.type().isNumeric()
            && !left.shape().has(Trait.LAZY)
            && ((type == FieldType.NUMBER && FINITE.matcher(constant.text("text")).matches())
                || (type == FieldType.STRING
                    && constant.text("mask").isEmpty()
                    && (isNull(constant) || isWholeNumber(constant.text("text")))));
    boolean formats =
        left.type() != FieldType.STRING
            || type == FieldType.STRING
            || (type != FieldType.TIMESTAMP && Masks.canFormat(type, constant.text("mask")));
    if (!parses && !(formats && comparesSafely(left, type))) {
      step.canThrow("it compares " + left + " with a value of another type");
    }
  }

  /** The other value is converted to the left one's type, but never to its lazy storage. */
  private static boolean comparesSafely(Column left, FieldType other) {
    return other.alwaysConvertsTo(left.type())
        && (other == left.type() || !left.shape().has(Trait.LAZY));
  }

  private void matchField(String function, Column right) {
    step.matchesTextOf(right);
    respectsEquality &= right.shape().equalMeansIdentical() && !function.equals("IN LIST");
    if (!function.equals("IN LIST")) {
      step.canThrow(function + " fails on some values of " + right);
    }
    if (function.equals("ENDS WITH")) {
      step.rows().dependsOnSequence("ENDS WITH fails on a null only after a row without one");
    }
  }

  private void matchConstant(String function, Column left, @Nullable Element constant) {
    String text = constant == null || isNull(constant) ? "" : constant.text("text");
    boolean isText = constant != null && typeOf(constant) == FieldType.STRING;
    boolean safe = isText || (constant != null && isPlainInteger(constant));
    if (function.equals("IN LIST")) {
      // An empty item matches empty text, but not null.
      respectsEquality &= left.shape().has(Trait.EXACT) || !EMPTY_LIST_ITEM.matcher(text).find();
    } else if (function.equals("REGEXP")) {
      safe &= isSafePattern(text);
    } else if (function.equals("LIKE")) {
      safe &= isSafePattern(text.replace("%", ".*").replace("?", "."));
    } else if (!function.equals("ENDS WITH")) {
      safe &= !text.isEmpty();
    }
    // The text of an empty byte array is null, although the array is not.
    if (!safe || left.type() == FieldType.BINARY) {
      step.canThrow("its " + function + " test of " + left + " can fail");
    }
  }

  private static boolean isSafePattern(String regex) {
    try {
      Pattern.compile(regex);
      return !REPEATED_GROUP.matcher(regex).find();
    } catch (PatternSyntaxException e) {
      return false;
    }
  }

  private static boolean isPlainInteger(Element constant) {
    return typeOf(constant) == FieldType.INTEGER
        && isWholeNumber(constant.text("text"))
        && Masks.canFormat(FieldType.INTEGER, constant.text("mask"));
  }

  static boolean isWholeNumber(String text) {
    return WHOLE_NUMBER.matcher(text).matches();
  }

  private static boolean isNull(Element constant) {
    return constant.flag("isnull") || constant.text("text").isEmpty();
  }

  private static FieldType typeOf(Element constant) {
    return FieldType.named(constant.text("type"));
  }
}
