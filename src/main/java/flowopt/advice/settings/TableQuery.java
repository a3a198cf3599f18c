package flowopt.advice.settings;

import flowopt.analysis.Analysis;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import java.util.Optional;
import java.util.regex.Pattern;

/** A Table input. */
public final class TableQuery {
  /** With any of these, a further condition or a shorter list of columns changes other rows. */
  private static final Pattern INTRICATE =
      Pattern.compile(
          "(?i)\\b(limit|top|fetch|offset|rownum|over|union|intersect|except|minus|distinct"
              + "|group\\s+by|having|connect\\s+by)\\b");

  public final DatabaseLink link;
  private final Analysis analysis;
  private final Element xml;

  private TableQuery(Analysis analysis, Step step) {
    this.analysis = analysis;
    xml = step.xml();
    link = DatabaseLink.of(analysis, step);
  }

  public static Optional<TableQuery> of(Analysis analysis, Step step) {
    return analysis.facts(step).isQuery()
        ? Optional.of(new TableQuery(analysis, step))
        : Optional.empty();
  }

  /** Whether it is a SELECT that gives each of its rows whatever the other rows and columns are. */
  public boolean isPlain() {
    String sql = xml.text("sql");
    return Pattern.compile("(?i)\\bselect\\b").matcher(sql).find()
        && !INTRICATE.matcher(sql).find()
        && Numbers.of(analysis, xml.text("limit").isEmpty() ? "0" : xml.text("limit")).orElse(1)
            <= 0;
  }

  /** Whether the name may stand for an expression, which a WHERE clause has to spell out. */
  public boolean hasAlias(String column) {
    return Pattern.compile("(?i)(\\bas\\s+|\\)\\s*)[\"`\\[]?" + Pattern.quote(column) + "(?!\\w)")
        .matcher(xml.text("sql"))
        .find();
  }

  public boolean runsForEachRow() {
    return xml.flag("execute_each_row") && !xml.text("lookup").isEmpty();
  }
}
