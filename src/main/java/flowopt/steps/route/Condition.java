package flowopt.steps.route;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Logic;
import flowopt.steps.Parsers;
import flowopt.steps.Regexes;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Masks;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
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
  private static final Pattern EMPTY_LIST_ITEM = Pattern.compile("(^|;)\\\\*;|(^|;)\\\\+$");

  private final Declaration step;
  private final Parsers parsers;
  private final List<Column> reads = new ArrayList<>();
  private boolean respectsEquality;
  private @Nullable Logic logic;

  private Condition(Declaration step) {
    this.step = step;
    parsers = new Parsers(step);
  }

  /** Declares the step's condition, as evaluated on the current row. */
  public static Condition declare(Declaration step) {
    Condition condition = new Condition(step);
    Optional<Element> root = step.xml().find("compare/condition");
    if (root.isPresent()) {
      condition.logic = condition.visit(root.get());
    } else if (step.xml().find("compare/key").isPresent()) {
      step.notUnderstood("its condition is in an old format; save it again from Spoon");
    }
    return condition;
  }

  /** Declares several conditions that must all hold. */
  public static Condition declare(Declaration step, List<Element> roots) {
    Condition condition = new Condition(step);
    condition.logic =
        roots.stream()
            .map(condition::visit)
            .reduce((a, b) -> a.combined(Logic.Kind.AND, b))
            .orElse(null);
    return condition;
  }

  List<Column> reads() {
    return reads;
  }

  Optional<Logic> logic() {
    return Optional.ofNullable(logic);
  }

  /** Kettle folds the parts from left to right, and skips one whose operator is a bare NOT. */
  private Logic visit(Element condition) {
    List<Element> parts = condition.all("conditions/condition");
    if (parts.isEmpty()) {
      return Logic.of(step.part(condition, () -> declareComparison(condition)));
    }
    Logic folded = visit(parts.get(0));
    for (Element part : parts.subList(1, parts.size())) {
      String operator = Conjunction.operator(part);
      Logic next = visit(part);
      if (!operator.equals("NOT")) {
        Logic.Kind kind = Logic.Kind.valueOf(operator.replace(" NOT", ""));
        folded = folded.combined(kind, operator.endsWith(" NOT") ? next.negated() : next);
      }
    }
    return condition.flag("negated") ? folded.negated() : folded;
  }

  /** Its own negation is a setting: on a missing field Kettle ignores it. */
  private void declareComparison(Element condition) {
    step.setsAside(condition.at("operator"));
    respectsEquality = true;
    // Kettle insists on every named field, even one that the function ignores.
    Column left = read(condition.at("leftvalue"));
    Column right = read(condition.at("rightvalue"));
    if (right != null) {
      step.fields().ignoresObjectOf(right, left == null ? FieldType.STRING : left.type());
    }
    if (left != null) {
      step.fields().ignores(left, Aspect.OBJECT);
      test(condition, left, right);
    }
    if (respectsEquality) {
      step.respectsEquality();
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
      if (left.type() == FieldType.DATE && right == null && constant != null) {
        step.plays(() -> DateConstant.roleIn(function, condition.flag("negated"), constant));
      }
    } else if (function.matches("TRUE|IS (NOT )?NULL")) {
      takeValueOf(left, right == null);
      step.fields().ignores(left, Aspect.FLAGS);
      if (function.equals("IS NOT NULL") && right == null && !condition.flag("negated")) {
        step.performs(Logic.NOT_NULL);
      }
    } else {
      respectsEquality &= hasOneText(left.shape());
      if (function.equals("IN LIST")) {
        step.racesWithItsCopies();
      }
      step.matchesTextOf(left);
      if (left.type() == FieldType.STRING) {
        takeValueOf(left, right == null);
      }
      if (right == null) {
        matchConstant(function, left, constant);
      } else {
        matchField(function, right);
      }
    }
  }

  /** Lazy text that meets nothing else is read just as the step that converts it would. */
  private void takeValueOf(Column column, boolean alone) {
    step.fields().ignoresFormatOf(column);
    if (column.type() == FieldType.STRING && alone) {
      step.fields().ignores(column, Aspect.FORMAT);
      step.fields().ignores(column, EnumSet.of(Aspect.STORAGE));
    } else if (!column.type().mayBeText()) {
      step.fields().ignores(column, EnumSet.of(Aspect.COLLATION));
    }
  }

  private void compare(Column left, @Nullable Column right, @Nullable Element constant) {
    // Against a lazy field, the other value is encoded as the platform's text, then decoded and
    // trimmed as the file's. One of another type fails.
    boolean survives =
        constant == null
            || isNull(constant)
            || (typeOf(constant) == FieldType.STRING && survivesEncoding(constant));
    takeValueOf(left, right == null && survives);
    if (right != null) {
      compareFields(left, right);
    }
    if (right == null || (constant != null && !isNull(constant))) {
      compareConstant(left, constant);
    }
    boolean hasOperand = right != null || (constant != null && !isNull(constant));
    if (hasOperand && isParsedLazily(left)) {
      // Even a valid file cannot help that: the other value is written with the server's symbols.
      step.canThrow("it reads the other value by the file's format of " + left);
    }
  }

  private static boolean isParsedLazily(Column column) {
    return column.shape().has(Trait.LAZY)
        && column.type() != FieldType.STRING
        && column.type() != FieldType.BOOLEAN;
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
  private static boolean survivesEncoding(Element constant) {
    String text = constant.text("text");
    return text.equals(text.trim()) && StandardCharsets.US_ASCII.newEncoder().canEncode(text);
  }

  /** Whether equal values have one text, apart from null and the empty string. */
  static boolean hasOneText(Shape shape) {
    return shape.type() == FieldType.STRING
        ? !shape.has(Trait.IGNORES_CASE) && !shape.has(Trait.COLLATED)
        : shape.with(Trait.LAZY, false).equalMeansIdentical();
  }

  private void compareFields(Column left, Column right) {
    if (!left.shape().has(Trait.LAZY)
        && (left.type() == right.type() || (left.type().isNumeric() && right.type().isNumeric()))) {
      takeValueOf(right, false);
    }
    parsers.convert(right, left.type());
    // The left field's flags, trimming and padding apply to both.
    Shape other = right.shape();
    respectsEquality &=
        other.equalMeansIdentical()
            || (left.type() == right.type()
                && hasOneText(other)
                && !other.mayTrim()
                && !other.mayPad());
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
      return !Regexes.mayOverflow(regex);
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
