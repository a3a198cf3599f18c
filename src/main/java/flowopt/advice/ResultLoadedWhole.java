package flowopt.advice;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import flowopt.advice.settings.DatabaseLink;
import flowopt.advice.settings.TableQuery;
import flowopt.ktr.Step;
import flowopt.steps.source.SqlDialect;
import java.util.List;

/**
 * The drivers of PostgreSQL, MySQL and MariaDB load a whole result unless Kettle asks for parts.
 */
final class ResultLoadedWhole implements Rule {
  /** Kettle would fetch a tenth of this at a time. */
  private static final long LARGE_RESULT_ROWS = 100_000;

  @Override
  public List<Advice> at(Subject subject, Step step) {
    TableQuery query = TableQuery.of(subject.analysis, step).orElse(null);
    if (query == null
        || query.runsForEachRow()
        || !query.link.isSpeltOut()
        || !subject.mayWrite(step, LARGE_RESULT_ROWS)) {
      return emptyList();
    }
    DatabaseLink link = query.link;
    boolean postgres = link.dialect() == SqlDialect.POSTGRESQL;
    if ((!postgres && link.dialect() != SqlDialect.MYSQL)
        || link.hasOption(postgres ? "defaultRowFetchSize" : "defaultFetchSize")
        || (!link.isGeneric() && (postgres || link.streamsResults()))) {
      return emptyList();
    }
    String type = postgres ? "PostgreSQL" : link.hasMySqlDriver() ? "MySQL" : "MariaDB";
    return singletonList(
        new Advice(
            "result-loaded-whole",
            Advice.Kind.MEMORY,
            step.name(),
            "The driver holds the whole result of "
                + step
                + " in memory, since its connection "
                + link
                + (link.isGeneric()
                    ? " is generic, for which Kettle sets no fetch size."
                    : " does not stream."),
            link.isGeneric()
                ? "Give the connection the type " + type + ", which fetches rows in parts."
                : "Tick \"Use Result Streaming Cursor\" on the connection."));
  }
}
