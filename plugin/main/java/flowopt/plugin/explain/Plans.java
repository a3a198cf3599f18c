package flowopt.plugin.explain;

import static java.util.Collections.emptyList;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Query;
import flowopt.steps.source.SqlDialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the plans of PostgreSQL, MySQL, MariaDB and H2, whose EXPLAIN only plans. Oracle's writes
 * to a table, so it is not asked. A plan quotes the key's values, and so is never kept.
 */
final class Plans {
  private static final Pattern POSTGRESQL_ROWS = Pattern.compile(" rows=(\\d+) ");

  /** H2 names the index in a comment, with a colon before the conditions that it serves. */
  private static final Pattern H2_INDEX_CONDITION = Pattern.compile("/\\* [^*]*: ");

  final SqlDialect dialect;
  private final Connection reading;
  private final KeyWatch.Explainer explainer;

  private Plans(SqlDialect dialect, Connection reading, KeyWatch.Explainer explainer) {
    this.dialect = dialect;
    this.reading = reading;
    this.explainer = explainer;
  }

  static Optional<Plans> of(Connection reading, KeyWatch.Explainer explainer) throws SQLException {
    String product = reading.getMetaData().getDatabaseProductName();
    return product.matches("PostgreSQL|MySQL|MariaDB|H2")
        ? Optional.of(new Plans(SqlDialect.of(product), reading, explainer))
        : Optional.empty();
  }

  /** Whether no index narrows the search. */
  boolean readsAllRows(Query query, Collection<Binding> key)
      throws SQLException, ReflectiveOperationException {
    if (dialect == SqlDialect.MYSQL) {
      return column(query, key, "type").matches("ALL|index");
    }
    String plan = column(query, key, "");
    return dialect == SqlDialect.H2
        ? !H2_INDEX_CONDITION.matcher(plan).find()
        : plan.contains(" Scan ") && !plan.contains("Index Cond:");
  }

  double rowsOf(CatalogTable table) throws SQLException, ReflectiveOperationException, Refusal {
    if (dialect == SqlDialect.H2) {
      try (PreparedStatement estimate =
          reading.prepareStatement(
              "SELECT ROW_COUNT_ESTIMATE FROM INFORMATION_SCHEMA.TABLES WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?")) {
        estimate.setString(1, table.schema);
        estimate.setString(2, table.name);
        try (ResultSet result = estimate.executeQuery()) {
          return result.next() ? result.getDouble(1) : 0;
        }
      }
    }
    Query all = Query.parse("SELECT * FROM " + table.spelling);
    if (dialect == SqlDialect.MYSQL) {
      String rows = column(all, emptyList(), "rows");
      return rows.matches("\\d+") ? Double.parseDouble(rows) : 0;
    }
    Matcher rows = POSTGRESQL_ROWS.matcher(column(all, emptyList(), ""));
    return rows.find() ? Double.parseDouble(rows.group(1)) : 0;
  }

  /** The lines of one column of the plan, or of its first if the label is empty. */
  private String column(Query query, Collection<Binding> key, String label)
      throws SQLException, ReflectiveOperationException {
    List<String> lines = new ArrayList<>();
    try (PreparedStatement explain = explainer.prepare(query)) {
      for (Binding binding : key) {
        binding.repeatOn(explain);
      }
      try (ResultSet plan = explain.executeQuery()) {
        while (plan.next()) {
          lines.add(label.isEmpty() ? plan.getString(1) : plan.getString(label));
        }
      }
    }
    return String.join("\n", lines);
  }
}
