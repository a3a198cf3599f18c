package flowopt.plugin.explain;

import static java.util.Collections.singletonList;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Query;
import flowopt.accelerator.sql.Term;
import flowopt.profile.run.TableScan;
import flowopt.steps.source.SqlDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Tells from a query's plan and the catalog whether an index, or another type of key, would help.
 */
final class ScanFinder {
  /** MySQL indexes only the start of a TEXT column. This many characters fit in any row format. */
  private static final String TEXT_PREFIX = "(191)";

  private final Connection reading;
  private final Plans plans;

  ScanFinder(Connection reading, Plans plans) {
    this.reading = reading;
    this.plans = plans;
  }

  /** The bindings are those of one execution, by their places, which start at 1. */
  Optional<TableScan> find(Query query, Map<Integer, Binding> bindings)
      throws SQLException, ReflectiveOperationException, Refusal {
    Map<String, Binding> key = new LinkedHashMap<>();
    for (Term term : query.termsOnOneTable()) {
      if (term.isEquality()) {
        term.compared().forEach((place, column) -> key.put(column, bindings.get(place + 1)));
      }
    }
    CatalogTable table =
        key.isEmpty()
            ? null
            : CatalogTable.find(reading, plans.dialect, query.tables().get(0)).orElse(null);
    if (table == null || !plans.readsAllRows(query, bindings.values())) {
      return Optional.empty();
    }
    TableScan scan = new TableScan();
    scan.table = table.spelling;
    scan.tableRows = plans.rowsOf(table);
    for (Map.Entry<String, Binding> part : key.entrySet()) {
      String column = part.getKey();
      int type = table.typeOf(column);
      Optional<String> index = table.indexOn(column);
      Optional<String> better = part.getValue().betterTypeFor(type);
      if (index.isPresent()) {
        scan.key = singletonList(column);
        scan.unusedIndex = index.get();
        scan.neededType = better.orElse("");
        // With the right type the database has weighed the index, and found the table too small.
        return better.map(any -> scan);
      }
      scan.neededType = better.filter(any -> key.size() == 1).orElse("");
      scan.key.add(
          plans.dialect == SqlDialect.MYSQL && type == Types.LONGVARCHAR
              ? column + TEXT_PREFIX
              : column);
    }
    return Optional.of(scan);
  }
}
