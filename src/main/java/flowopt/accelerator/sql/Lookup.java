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

/** A query for plain columns of one table. */
public final class Lookup {
  private final TableName table;
  private final String from;
  private final List<String> columns;
  private final Where where;

  private final List<SortKey> order;
  private final boolean limitedToOne;

  private Lookup(TableName table, PlainSelect select, List<String> columns, Where where) {
    this.table = table;
    this.columns = Collections.unmodifiableList(columns);
    this.where = where;
    from = select.getFromItem().toString();
    order = orderOf(select);
    limitedToOne = String.valueOf(select.getLimit()).equals(" LIMIT 1");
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
    return where == null ? null : new Lookup(table, select, columns, where);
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

  private static List<SortKey> orderOf(PlainSelect select) {
    List<SortKey> keys = new ArrayList<>();
    if (select.getOrderByElements() != null) {
      for (OrderByElement element : select.getOrderByElements()) {
        Expression sorted = element.getExpression();
        if (!(sorted instanceof Column) || mayBeAlias(((Column) sorted).getColumnName(), select)) {
          return Collections.emptyList();
        }
        keys.add(new SortKey(element));
      }
    }
    return Collections.unmodifiableList(keys);
  }

  /** ORDER BY takes a name for that of a result before that of a column. */
  private static boolean mayBeAlias(String name, PlainSelect select) {
    for (SelectItem<?> item : select.getSelectItems()) {
      if (item.getAlias() != null
          && unquoted(item.getAlias().getName()).equalsIgnoreCase(unquoted(name))
          && !((Column) item.getExpression()).getColumnName().equals(name)) {
        return true;
      }
    }
    return false;
  }

  private static String unquoted(String name) {
    return name.replaceAll("[\"`']", "");
  }

  /** Empty unless it sorts, and only by columns of the table. */
  public List<SortKey> order() {
    return order;
  }

  public boolean isLimitedToOne() {
    return limitedToOne;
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
