package flowopt.analysis.equivalence;

import flowopt.analysis.Objection;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.steps.source.SqlDialect;
import flowopt.steps.source.SqlSession;
import java.util.Optional;

/** Each copy of a database step opens a connection, unless the flow shares one among them all. */
final class Connections {
  private Connections() {}

  static Optional<Objection> stay(Meaning before, Meaning after) {
    Flow flow = before.analysis.flow();
    boolean shared = flow.isTransactional();
    for (Step step : before.analysis.steps()) {
      Sight old = before.sightOf(step).get();
      if (old.facts.tablesRead().isEmpty()) {
        continue;
      }
      Optional<Sight> now = after.sightOf(step);
      if (!now.filter(sight -> sight.facts.step().copies().equals(step.copies())).isPresent()
          && mayWriteAsItConnects(flow, step)) {
        return Objection.because(
            "the connection of " + step + " runs SQL that may write when it opens");
      }
      // MySQL's driver refuses a query while another one's rows are still being read.
      if (shared
          && now.filter(sight -> !sight.timing.holders.equals(old.timing.holders)).isPresent()) {
        return Objection.because(
            step + " could need the flow's one connection while a query still uses it");
      }
    }
    return Optional.empty();
  }

  private static boolean mayWriteAsItConnects(Flow flow, Step step) {
    String database = flow.databaseOf(step);
    return SqlSession.runsSql(database)
        || !SqlSession.onlySets(flow.connectSqlOf(step), SqlDialect.of(database));
  }
}
