package flowopt.plugin.explain;

import flowopt.accelerator.Refusal;
import flowopt.accelerator.sql.Query;
import flowopt.plugin.runtime.jdbc.calls.Proxies;
import flowopt.profile.run.TableScan;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Notes the first keys of each query that a step prepares, and asks for their plans as it closes.
 */
public final class KeyWatch {
  /** So many executions of a query are looked at. */
  private static final int WATCHED = 200;

  /** With fewer keys among them, each key stands for so many rows that an index would not help. */
  private static final int FEW_KEYS = 20;

  private final Connection reading;
  private final Explainer explainer;
  private final Map<String, Keys> queries = new LinkedHashMap<>();

  /** Prepares EXPLAIN for a query, on a connection whose guard has admitted that query. */
  public interface Explainer {
    PreparedStatement prepare(Query query) throws SQLException;
  }

  private static final class Keys {
    final Map<Integer, Binding> current = new HashMap<>();
    final Set<List<Object>> distinct = new HashSet<>();
    final Map<Integer, Binding> example = new HashMap<>();
    int executions;

    void note(Method method, Object[] arguments) {
      if (method.getName().startsWith("set") && arguments.length > 1) {
        current.put((Integer) arguments[0], new Binding(method, arguments));
      } else if (method.getName().equals("executeQuery")) {
        executions++;
        distinct.add(current.values().stream().map(Binding::value).collect(Collectors.toList()));
        // The plan for a null is often to look nowhere.
        if (example.isEmpty() && current.values().stream().noneMatch(Binding::isNull)) {
          example.putAll(current);
        }
      }
    }

    boolean areSelective() {
      return !example.isEmpty() && distinct.size() >= Math.min(FEW_KEYS, executions / 2);
    }
  }

  public KeyWatch(Connection reading, Explainer explainer) {
    this.reading = reading;
    this.explainer = explainer;
  }

  /** The connection for the step. The action runs just before it closes. */
  public Connection asJdbc(Runnable beforeClosing) {
    return Proxies.of(
        Connection.class,
        (method, arguments) -> {
          if (method.getName().equals("close") && !reading.isClosed()) {
            beforeClosing.run();
          }
          Object result = Proxies.forward(reading, method, arguments);
          return method.getName().equals("prepareStatement")
              ? watched((PreparedStatement) Objects.requireNonNull(result), (String) arguments[0])
              : result;
        });
  }

  private PreparedStatement watched(PreparedStatement statement, String sql) {
    Keys keys = queries.computeIfAbsent(sql, text -> new Keys());
    return Proxies.of(
        PreparedStatement.class,
        (method, arguments) -> {
          if (keys.executions < WATCHED) {
            keys.note(method, arguments);
          }
          return Proxies.forward(statement, method, arguments);
        });
  }

  /** The first query whose plan reads a whole table for want of an index that it can use. */
  public Optional<TableScan> findScan() throws SQLException, ReflectiveOperationException {
    Optional<Plans> plans = Plans.of(reading, explainer);
    for (Map.Entry<String, Keys> query : queries.entrySet()) {
      if (plans.isPresent() && query.getValue().areSelective()) {
        Optional<TableScan> scan = scanOf(plans.get(), query.getKey(), query.getValue());
        if (scan.isPresent()) {
          return scan;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<TableScan> scanOf(Plans plans, String sql, Keys keys)
      throws SQLException, ReflectiveOperationException {
    try {
      return new ScanFinder(reading, plans).find(Query.parse(sql), keys.example);
    } catch (Refusal e) {
      // Only a plain query is asked about, since planning may evaluate the functions of others.
      return Optional.empty();
    }
  }
}
