package flowopt.plugin.runtime.jdbc;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.TableName;
import flowopt.accelerator.sql.Term;
import flowopt.accelerator.sql.Where;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the catalog says of a table that can be read ahead. */
final class Table {
  final Map<String, Column> columns = new LinkedHashMap<>();

  /** What could make a write do more than it says. */
  @Nullable String obstacleToWriting;

  /** It has foreign keys, checks or partitions, which may refuse a row of fitting values. */
  boolean checksRows;

  /** One statement of several rows would check its foreign keys later than each row's own does. */
  boolean checksLate;

  private final UnaryOperator<String> spelling;

  /** The spelling turns a name in SQL into the key of {@link #columns}. */
  Table(UnaryOperator<String> spelling) {
    this.spelling = spelling;
  }

  Column column(String name) throws Refusal {
    Column column = columns.get(spelling.apply(name));
    if (column == null) {
      throw new Refusal("the catalog does not list the column " + name);
    }
    return column;
  }

  List<Column> columns(Collection<String> names) throws Refusal {
    List<Column> found = new ArrayList<>();
    for (String name : names) {
      found.add(column(name));
    }
    return found;
  }

  /** The first parameter that each column has to equal. */
  Map<Column, Integer> equalities(Where where) throws Refusal {
    Map<Column, Integer> equalities = new LinkedHashMap<>();
    for (Term term : where.terms()) {
      if (term.isEquality()) {
        for (Map.Entry<Integer, String> pair : term.compared().entrySet()) {
          equalities.putIfAbsent(column(pair.getValue()), pair.getKey());
        }
      }
    }
    return equalities;
  }

  static Refusal notPlain(TableName name) {
    return new Refusal(name + " is a view, or not an ordinary table");
  }
}
