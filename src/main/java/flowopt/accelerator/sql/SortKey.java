package flowopt.accelerator.sql;

import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.OrderByElement;

/** One column of an ORDER BY. */
public final class SortKey {
  private final String column;
  private final String direction;

  SortKey(OrderByElement element) {
    column = ((Column) element.getExpression()).getColumnName();
    direction = element.toString().substring(element.getExpression().toString().length());
  }

  public String column() {
    return column;
  }

  /** The SQL that sorts another column in the same way. */
  public String textFor(String other) {
    return other + direction;
  }
}
