package flowopt.advice.settings;

import flowopt.ktr.Element;
import flowopt.steps.StepFacts;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import flowopt.steps.route.Conjunction;
import flowopt.steps.source.SqlDialect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A term of Filter rows as SQL that passes at least the same rows, under any collation. To Kettle a
 * null is less than any value and differs from each, and empty text is null.
 */
public final class SqlCondition {
  private static final List<String> COMPARISONS = Arrays.asList("=", "<>", "<", ">=", ">", "<=");
  private static final String DATE_MASK = "yyyy/MM/dd HH:mm:ss.SSS";

  /** Gives a field's name in the query, if the query could test it. */
  public interface Source {
    Optional<String> nameOf(Column field);
  }

  private final StepFacts filter;
  private final SqlDialect dialect;
  private final Source source;

  public SqlCondition(StepFacts filter, SqlDialect dialect, Source source) {
    this.filter = filter;
    this.dialect = dialect;
    this.source = source;
  }

  /** Empty if some part of it has no such SQL. */
  public Optional<String> of(Conjunction.Term term) {
    return of(term.xml(), false);
  }

  private Optional<String> of(Element condition, boolean negatedOutside) {
    boolean negated = negatedOutside != condition.flag("negated");
    List<Element> parts = condition.all("conditions/condition");
    if (parts.isEmpty()) {
      return comparison(condition, negated);
    }
    Optional<String> sql = of(parts.get(0), negated);
    for (Element part : parts.subList(1, parts.size())) {
      String operator = Conjunction.operator(part);
      Optional<String> next = of(part, negated != operator.endsWith(" NOT"));
      if (!sql.isPresent() || !next.isPresent() || !operator.matches("(AND|OR).*")) {
        return Optional.empty();
      }
      String joint = operator.startsWith("AND") != negated ? " AND " : " OR ";
      sql = Optional.of("(" + sql.get() + joint + next.get() + ")");
    }
    return sql;
  }

  private Optional<String> comparison(Element condition, boolean negated) {
    Column field = filter.input().find(condition.text("leftvalue")).orElse(null);
    String name = field == null ? "" : source.nameOf(field).orElse("");
    if (field == null
        || !name.matches("[A-Za-z_]\\w*")
        || !condition.text("rightvalue").isEmpty()) {
      return Optional.empty();
    }
    String function = condition.text("function").trim().toUpperCase(Locale.ROOT);
    if (function.matches("IS (NOT )?NULL")) {
      return function.contains("NOT") != negated
          ? Optional.of(name + " IS NOT NULL")
          : Optional.of(name + " IS NULL").filter(sql -> !field.type().mayBeText());
    }
    Element constant = condition.find("value").orElse(null);
    if (constant == null || constant.flag("isnull") || !comparesAsStored(field, constant)) {
      return Optional.empty();
    }
    FieldType type = FieldType.named(constant.text("type"));
    if (function.equals("IN LIST")) {
      return type == FieldType.STRING && !negated
          ? inList(name, constant.text("text"))
          : Optional.empty();
    }
    int index = COMPARISONS.indexOf(function);
    // Each comparison stands beside its opposite in the list.
    String operator = index < 0 ? "" : COMPARISONS.get(negated ? index ^ 1 : index);
    // Only a profile shows that a column is not text, which has an order of the database's own.
    if (index < 0 || (field.type().mayBeText() && !operator.equals("="))) {
      return Optional.empty();
    }
    // A setting of kettle.properties makes a null fail "<", and so pass its negation.
    boolean passesNull = operator.startsWith("<") || (negated && function.matches("<=?"));
    return literal(constant, type)
        .map(value -> name + " " + operator + " " + value)
        .map(sql -> passesNull ? "(" + sql + " OR " + name + " IS NULL)" : sql);
  }

  /**
   * Kettle converts the constant to the field's type, and compares as a sort has left the field.
   */
  private static boolean comparesAsStored(Column field, Element constant) {
    FieldType type = FieldType.named(constant.text("type"));
    boolean fits =
        field.type() == FieldType.UNKNOWN
            || field.type() == type
            || (field.type().isNumeric() && type == FieldType.INTEGER)
            || (field.type() == FieldType.TIMESTAMP && type == FieldType.DATE);
    return fits
        && !field.shape().has(Shape.Trait.DESCENDING)
        && !(type == FieldType.STRING && field.shape().has(Shape.Trait.IGNORES_CASE));
  }

  private Optional<String> literal(Element constant, FieldType type) {
    String text = constant.text("text");
    if (type.isNumeric()) {
      // A point may as well group thousands, by the locale.
      return Optional.of(text.trim()).filter(number -> number.matches("-?\\d+"));
    }
    if (type == FieldType.DATE) {
      boolean known =
          constant.text("mask").matches("|" + Pattern.quote(DATE_MASK))
              && text.matches("\\d{4}/\\d\\d/\\d\\d \\d\\d:\\d\\d:\\d\\d\\.000")
              && dialect != SqlDialect.SQL_SERVER
              && dialect != SqlDialect.SQLITE;
      return known
          ? Optional.of("TIMESTAMP '" + text.replace('/', '-').replace(".000", "'"))
          : Optional.empty();
    }
    return type == FieldType.STRING ? quoted(text) : Optional.empty();
  }

  private static Optional<String> inList(String name, String list) {
    List<String> items = new ArrayList<>();
    for (String item : list.split(";", -1)) {
      Optional<String> value = quoted(item);
      if (!value.isPresent()) {
        return Optional.empty();
      }
      items.add(value.get());
    }
    return Optional.of(name + " IN (" + String.join(", ", items) + ")");
  }

  /** Databases disagree on backslashes, and Kettle would take the other signs for variables. */
  private static Optional<String> quoted(String text) {
    return text.isEmpty() || text.matches("(?s).*([\\\\\\p{Cntrl}]|\\$[{\\[]|%%).*")
        ? Optional.empty()
        : Optional.of("'" + text.replace("'", "''") + "'");
  }
}
