package flowopt.plugin.explain;

import flowopt.accelerator.sql.TableName;
import flowopt.steps.source.SqlDialect;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table as JDBC's catalog has it. A view is none, since it takes no index. */
final class CatalogTable {
  final String spelling;
  final String name;
  final @Nullable String schema;
  private final @Nullable String catalog;
  private final DatabaseMetaData metadata;

  private CatalogTable(DatabaseMetaData metadata, String spelling, ResultSet entry)
      throws SQLException {
    this.metadata = metadata;
    this.spelling = spelling;
    catalog = entry.getString("TABLE_CAT");
    schema = entry.getString("TABLE_SCHEM");
    name = entry.getString("TABLE_NAME");
  }

  /** Without a schema, that of the connection's own, or else the only one of that name. */
  static Optional<CatalogTable> find(Connection connection, SqlDialect dialect, TableName table)
      throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    String name = stored(metadata, table.name());
    String owner = table.schema().isPresent() ? stored(metadata, table.schema().get()) : null;
    boolean mySql = dialect == SqlDialect.MYSQL;
    List<CatalogTable> found = new ArrayList<>();
    try (ResultSet entries =
        metadata.getTables(
            mySql && owner != null ? owner : connection.getCatalog(),
            mySql ? null : owner,
            name,
            null)) {
      while (entries.next()) {
        // The name is taken as a pattern.
        if (entries.getString("TABLE_NAME").equals(name)
            && String.valueOf(entries.getString("TABLE_TYPE"))
                .matches("((BASE|PARTITIONED) )?TABLE|MATERIALIZED VIEW")) {
          found.add(new CatalogTable(metadata, table.toString(), entries));
        }
      }
    }
    if (found.size() > 1) {
      String own = connection.getSchema();
      found.removeIf(each -> !Objects.equals(each.schema, own));
    }
    return found.stream().findFirst();
  }

  private static String stored(DatabaseMetaData metadata, String spelling) throws SQLException {
    if (spelling.matches("(?s)[\"`].*")) {
      return bare(spelling);
    }
    return metadata.storesUpperCaseIdentifiers()
        ? spelling.toUpperCase(Locale.ROOT)
        : metadata.storesLowerCaseIdentifiers() ? spelling.toLowerCase(Locale.ROOT) : spelling;
  }

  private static String bare(String spelling) {
    return spelling.replaceAll("[\"`]", "");
  }

  /** An index over all rows that starts with the column. */
  Optional<String> indexOn(String column) throws SQLException {
    try (ResultSet entries = metadata.getIndexInfo(catalog, schema, name, false, true)) {
      while (entries.next()) {
        if (entries.getInt("ORDINAL_POSITION") == 1
            && bare(column).equalsIgnoreCase(bare(String.valueOf(entries.getString("COLUMN_NAME"))))
            && Objects.toString(entries.getString("FILTER_CONDITION"), "").isEmpty()) {
          return Optional.of(entries.getString("INDEX_NAME"));
        }
      }
    }
    return Optional.empty();
  }

  /** One of {@link Types}. */
  int typeOf(String column) throws SQLException {
    try (ResultSet entries = metadata.getColumns(catalog, schema, name, "%")) {
      while (entries.next()) {
        if (entries.getString("TABLE_NAME").equals(name)
            && bare(column).equalsIgnoreCase(entries.getString("COLUMN_NAME"))) {
          return entries.getInt("DATA_TYPE");
        }
      }
    }
    return Types.OTHER;
  }
}
