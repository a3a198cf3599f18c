package flowopt.analysis.equivalence;

import flowopt.analysis.Objection;
import flowopt.analysis.Topology;
import flowopt.ktr.Flow;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.steps.source.SqlDialect;
import flowopt.steps.source.SqlSession;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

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

  /**
   * To list the fields for a step without rows, each database step before it opens a further
   * connection, outside the flow's transaction.
   */
  static Optional<Objection> forListing(Meaning before, Meaning after) {
    return Equivalence.atEachStep(
        before,
        after,
        (old, now) -> {
          if (!now.facts.asksForDeclaredFields()) {
            return Optional.empty();
          }
          Set<String> were = harmedByListing(before, old);
          Set<String> are = harmedByListing(after, now);
          if (were.equals(are) && old.arrivalIds().equals(now.arrivalIds())) {
            return Optional.empty();
          }
          return Stream.concat(are.stream(), were.stream())
              .findFirst()
              .flatMap(
                  name ->
                      Objection.because(
                          "without rows, "
                              + now.facts.step()
                              + " makes "
                              + Names.quote(name)
                              + " open another connection, which may write or miss what the flow has written"));
        });
  }

  private static Set<String> harmedByListing(Meaning meaning, Sight asker) {
    Flow flow = meaning.analysis.flow();
    Set<String> names = new TreeSet<>();
    for (Step step : Topology.upstream(flow, asker.facts.step())) {
      if (!meaning.analysis.facts(step).tablesRead().isEmpty()
          && (mayWriteAsItConnects(flow, step)
              || (flow.isTransactional()
                  && meaning.analysis.placement().readsWhatMayChange(step)))) {
        names.add(step.name());
      }
    }
    return names;
  }

  private static boolean mayWriteAsItConnects(Flow flow, Step step) {
    String database = flow.databaseOf(step);
    return SqlSession.runsSql(database)
        || !SqlSession.onlySets(flow.connectSqlOf(step), SqlDialect.of(database));
  }
}
