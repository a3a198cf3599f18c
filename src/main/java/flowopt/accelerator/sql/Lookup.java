package flowopt.accelerator.sql;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.Limit;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.SelectItem;
import org.jspecify.annotations.Nullable;

/**
 * A query for plain columns of one table. Its order and limit are left out, since they mean nothing
 * where at most one row matches.
 */
public final class Lookup {
  private final TableName table;
  private final String from;
  private final List<String> columns;
  private final Where where;

  private Lookup(TableName table, String from, List<String> columns, Where where) {
    this.table = table;
    this.from = from;
    this.columns = Collections.unmodifiableList(columns);
    this.where = where;
  }

  static @Nullable Lookup of(PlainSelect select, TableName table) {
    if (!(select.getFromItem() instanceof Table) || !hasOnlyKnownClauses(select)) {
      return null;
    }
    List<String> columns = new ArrayList<>();
    for (SelectItem<?> item : select.getSelectItems()) {
      if (item.getExpression() instanceof Column) {
        columns.add(((Column) item.getExpression()).getColumnName());
      } else if (select.getSelectItems().size() > 1 || !item.toString().equals("*")) {
        return null;
      }
    }
    Where where = Where.of(select.getWhere(), 0);
    return where == null
        ? null
        : new Lookup(table, select.getFromItem().toString(), columns, where);
  }

  /** A copy of the known clauses reads the same only if there is no other. */
  private static boolean hasOnlyKnownClauses(PlainSelect select) {
    PlainSelect known = new PlainSelect();
    known.setSelectItems(select.getSelectItems());
    known.setFromItem(select.getFromItem());
    known.setWhere(select.getWhere());
    List<OrderByElement> order = select.getOrderByElements();
    if (order != null
        && order.stream().map(OrderByElement::getExpression).allMatch(Lookup::isPlain)) {
      known.setOrderByElements(order);
    }
    Limit limit = select.getLimit();
    if (limit != null && limit.toString().matches(" LIMIT [1-9]\\d*")) {
      known.setLimit(limit);
    }
    return known.toString().equals(select.toString());
  }

  private static boolean isPlain(Expression order) {
    return order instanceof Column || order instanceof LongValue;
  }

  public TableName table() {
    return table;
  }

  /** The table with its alias. */
  public String from() {
    return from;
  }

  /** Empty for all of them. */
  public List<String> columns() {
    return columns;
  }

  public Where where() {
    return where;
  }
}
