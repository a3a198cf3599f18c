package flowopt.accelerator.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.JdbcParameter;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.Parenthesis;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.EqualsTo;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.schema.Column;
import org.jspecify.annotations.Nullable;

/** A WHERE clause that compares columns with parameters and literals, and does nothing else. */
public final class Where {
  static final Where NONE = new Where("", 0);

  private static final List<String> OPERATORS =
      Arrays.asList("=", "<>", "!=", "<", "<=", ">", ">=");

  /** How Kettle's steps write that a null matches a null, once the brackets are gone. */
  private static final Pattern NULL_SAFE =
      Pattern.compile(
          "(.+) IS NULL AND \\? IS NULL OR \\1 = \\?|(.+) = \\? OR \\2 IS NULL AND \\? IS NULL");

  private final List<Term> terms = new ArrayList<>();
  private final Set<String> columns = new LinkedHashSet<>();
  private final String text;
  private int nextParameter;
  private boolean hasPattern;

  private Where(String text, int firstParameter) {
    this.text = text;
    nextParameter = firstParameter;
  }

  /** Null if the clause is missing, or is of another form. */
  static @Nullable Where of(@Nullable Expression clause, int firstParameter) {
    Where where = new Where(String.valueOf(clause), firstParameter);
    return clause != null && where.addTerms(clause) ? where : null;
  }

  public String text() {
    return text;
  }

  public List<Term> terms() {
    return Collections.unmodifiableList(terms);
  }

  /** Every column that it names. */
  public Set<String> columns() {
    return Collections.unmodifiableSet(columns);
  }

  /** Whether it uses LIKE. */
  public boolean hasPattern() {
    return hasPattern;
  }

  private boolean addTerms(Expression clause) {
    Expression term = bare(clause);
    if (term instanceof AndExpression) {
      AndExpression and = (AndExpression) term;
      return addTerms(and.getLeftExpression()) && addTerms(and.getRightExpression());
    }
    Matcher nullSafe =
        NULL_SAFE.matcher(
            term.toString().replace("CAST(? AS VARCHAR (256))", "?").replaceAll("[()]", ""));
    if (term instanceof OrExpression && nullSafe.matches()) {
      boolean nullFirst = nullSafe.group(1) != null;
      OrExpression or = (OrExpression) term;
      nextParameter += nullFirst ? 1 : 0;
      boolean known = addTerms(nullFirst ? or.getRightExpression() : or.getLeftExpression());
      nextParameter += nullFirst ? 0 : 1;
      return known;
    }
    Map<Integer, String> compared = new LinkedHashMap<>();
    boolean known = collect(term, compared);
    terms.add(
        new Term(term.toString(), compared, term instanceof EqualsTo && compared.size() == 1));
    return known;
  }

  private boolean collect(Expression condition, Map<Integer, String> compared) {
    Expression bare = bare(condition);
    if (bare instanceof AndExpression || bare instanceof OrExpression) {
      BinaryExpression both = (BinaryExpression) bare;
      return collect(both.getLeftExpression(), compared)
          && collect(both.getRightExpression(), compared);
    }
    if (bare instanceof IsNullExpression) {
      return isColumn(((IsNullExpression) bare).getLeftExpression());
    }
    if (bare instanceof Between) {
      Between between = (Between) bare;
      Expression value = between.getLeftExpression();
      // A parameter between two columns is compared with both, so no one column stands for it.
      return isColumn(value)
          && compare(value, between.getBetweenExpressionStart(), compared)
          && compare(value, between.getBetweenExpressionEnd(), compared);
    }
    boolean like = bare instanceof LikeExpression && ((LikeExpression) bare).getEscape() == null;
    hasPattern |= like;
    if (like
        || (bare instanceof ComparisonOperator
            && OPERATORS.contains(((ComparisonOperator) bare).getStringExpression()))) {
      Expression left = ((BinaryExpression) bare).getLeftExpression();
      Expression right = ((BinaryExpression) bare).getRightExpression();
      return isColumn(left)
          ? compare(left, right, compared)
          : isColumn(right) && compare(right, left, compared);
    }
    return false;
  }

  private boolean compare(Expression column, Expression other, Map<Integer, String> compared) {
    if (other instanceof JdbcParameter && other.toString().equals("?")) {
      compared.put(nextParameter++, ((Column) column).getColumnName());
      return true;
    }
    return other instanceof LongValue
        || (other instanceof StringValue && !other.toString().contains("?"));
  }

  private boolean isColumn(Expression expression) {
    if (!(expression instanceof Column) || expression.toString().contains("?")) {
      return false;
    }
    columns.add(((Column) expression).getColumnName());
    return true;
  }

  private static Expression bare(Expression expression) {
    return expression instanceof Parenthesis
        ? bare(((Parenthesis) expression).getExpression())
        : expression;
  }
}
