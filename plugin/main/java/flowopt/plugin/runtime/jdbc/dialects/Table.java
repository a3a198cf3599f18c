package flowopt.plugin.runtime.jdbc.dialects;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Lookup;
import flowopt.accelerator.sql.SortKey;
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
public final class Table {
  public final Map<String, Column> columns = new LinkedHashMap<>();

  /** Empty if it has none, or if that is not known. */
  final List<Column> primaryKey = new ArrayList<>();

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

  public Column column(String name) throws Refusal {
    Column column = columns.get(spelling.apply(name));
    if (column == null) {
      throw new Refusal("the catalog does not list the column " + name);
    }
    return column;
  }

  public List<Column> columns(Collection<String> names) throws Refusal {
    List<Column> found = new ArrayList<>();
    for (String name : names) {
      found.add(column(name));
    }
    return found;
  }

  /** The first parameter that each column has to equal. */
  public Map<Column, Integer> equalities(Where where) throws Refusal {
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

  /** Whether no two rows that the lookup finds for one key tie in its order. */
  public boolean ordersFully(Lookup lookup) throws Refusal {
    List<Column> known = new ArrayList<>(equalities(lookup.where()).keySet());
    for (SortKey key : lookup.order()) {
      known.add(column(key.column()));
    }
    return !primaryKey.isEmpty() && known.containsAll(primaryKey);
  }

  static Refusal notPlain(TableName name) {
    return new Refusal(name + " is a view, or not an ordinary table");
  }

  public boolean checksRows() {
    return checksRows;
  }

  public boolean checksLate() {
    return checksLate;
  }

  public Collection<Column> columns() {
    return columns.values();
  }

  /** Refuses a table on which a write could do more than it says. */
  public void checkWriting() throws Refusal {
    if (obstacleToWriting != null) {
      throw new Refusal(obstacleToWriting);
    }
  }
}
