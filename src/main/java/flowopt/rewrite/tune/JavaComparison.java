package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The comparisons of a lazy field with constants that Java can make just as Filter rows does. */
final class JavaComparison {
  private JavaComparison() {}

  /** The lazy field that the term compares, if it is such a comparison. */
  static Optional<Column> fieldOf(Analysis analysis, Step filter, Element term) {
    return analysis
        .facts(filter)
        .input()
        .find(term.text("leftvalue"))
        .filter(column -> term.all("conditions/condition").isEmpty())
        .filter(column -> column.shape().has(Shape.Trait.LAZY))
        .filter(column -> column.shape().comparesPlainly() && ParsedDate.isJavaName(column.name()))
        .filter(column -> !column.shape().has(Shape.Trait.MISDECLARED))
        .filter(column -> column.type() == FieldType.named(term.text("value/type")))
        .filter(column -> equality(column, term).isPresent() || comparesNumber(column, term))
        .filter(
            column ->
                column.type() != FieldType.STRING || RawText.isWhatIsRead(analysis, filter, column))
        .filter(column -> LazyComparison.isExact(analysis, filter, column, term));
  }

  /** The expression for terms of which {@link #fieldOf} gave this field. */
  static Optional<String> code(Column field, List<Element> terms) {
    if (field.type() != FieldType.STRING) {
      return numberCode(field, terms);
    }
    List<String> tests = new ArrayList<>();
    terms.forEach(term -> tests.add(equality(field, term).get()));
    return Optional.of(String.join(" && ", tests));
  }

  private static Optional<String> equality(Column text, Element element) {
    return ConstantTerm.of(element, text.name())
        .filter(term -> term.function.matches("=|<>"))
        .flatMap(
            term ->
                term.plainText()
                    .map(plain -> "\"" + plain + "\".equals(" + text.name() + ")")
                    .map(test -> term.wantsEqual() ? test : "!" + test));
  }

  private static boolean comparesNumber(Column column, Element term) {
    String text = term.text("value/text");
    return !term.flag("negated")
        && term.text("function").matches("[<>]=?|=")
        && !term.flag("value/isnull")
        && text.matches("-?(0|[1-9]\\d{0,14})(\\.\\d+)?")
        && (column.type() == FieldType.INTEGER
            ? !text.contains(".")
            : column.type() == FieldType.NUMBER && ignoresSignOfZero(term, text));
  }

  /** To Kettle, -0.0 is less than 0.0. */
  private static boolean ignoresSignOfZero(Element term, String constant) {
    return Double.parseDouble(constant) != 0
        || (!constant.startsWith("-") && term.text("function").matches(">|<="));
  }

  /** Empty unless a term drops nulls, since a setting decides whether they are less than all. */
  private static Optional<String> numberCode(Column number, List<Element> terms) {
    boolean whole = number.type() == FieldType.INTEGER;
    String value = number.name() + (whole ? ".longValue()" : ".doubleValue()");
    List<String> tests = new ArrayList<>(Collections.singletonList(number.name() + " != null"));
    boolean dropsNulls = false;
    for (Element term : terms) {
      String function = term.text("function");
      String constant = term.text("value/text");
      constant += whole ? "L" : constant.contains(".") ? "" : ".0";
      dropsNulls |= !function.startsWith("<");
      // To Kettle, NaN is greater than any number.
      tests.add(
          !whole && function.startsWith(">")
              ? "!(" + value + (function.equals(">") ? " <= " : " < ") + constant + ")"
              : value + " " + (function.equals("=") ? "==" : function) + " " + constant);
    }
    return dropsNulls ? Optional.of(String.join(" && ", tests)) : Optional.empty();
  }
}
