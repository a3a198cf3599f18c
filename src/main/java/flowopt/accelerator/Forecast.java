package flowopt.accelerator;

import flowopt.accelerator.sql.Query;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the accelerator will do with one database step, as far as the file tells. The run also looks
 * at the server and its tables, and may still choose the stock path.
 */
public final class Forecast {
  /** The variable that turns on the path of standard SQL, for databases that were not tried. */
  public static final String STANDARD_SQL = "FLOWOPT_STANDARD_SQL";

  public static final String READING_ONLY =
      "on this database only steps that do not write are accelerated";

  public static final String EMBEDDED =
      "the database runs inside Kettle, where a round trip costs nothing";

  /** For these only the run can tell which server answers. */
  private static final List<String> TRIED_OR_OPEN =
      Arrays.asList("POSTGRESQL", "MARIADB", "MYSQL", "GENERIC", "");

  private final Step step;
  private final @Nullable String obstacle;

  private Forecast(Step step, @Nullable String obstacle) {
    this.step = step;
    this.obstacle = obstacle;
  }

  /** One for each database step that gets rows, in the flow's order. Other steps have none. */
  public static List<Forecast> of(Flow flow) {
    Map<Step, DatabaseStep> found = new LinkedHashMap<>();
    for (Step step : flow.steps()) {
      Optional<StepKind> kind = StepKind.of(step.type());
      if (kind.isPresent() && !flow.inputs(step).isEmpty()) {
        boolean copies = step.isSpreadOut() || !step.copies().matches("1?");
        found.put(
            step,
            new DatabaseStep(
                step.name(), kind.get(), step.xml()::text, copies, hasErrorHop(flow, step)));
      }
    }
    List<DatabaseStep> all = new ArrayList<>(found.values());
    List<Forecast> forecasts = new ArrayList<>();
    found.forEach((step, own) -> forecasts.add(new Forecast(step, obstacle(flow, step, own, all))));
    return forecasts;
  }

  public static String untried(String database) {
    return "the accelerator was not tried on " + database + "; see " + STANDARD_SQL;
  }

  public Step step() {
    return step;
  }

  public boolean isAccelerated() {
    return obstacle == null;
  }

  /** Why it will run as stock, in words that follow "since". */
  public Optional<String> obstacle() {
    return Optional.ofNullable(obstacle);
  }

  /** "accelerated", or "runs as stock, since ...". */
  @Override
  public String toString() {
    return obstacle == null ? "accelerated" : "runs as stock, since " + obstacle;
  }

  private static @Nullable String obstacle(
      Flow flow, Step step, DatabaseStep own, List<DatabaseStep> all) {
    if (flow.isTransactional()) {
      return DatabaseStep.SHARED_TRANSACTION;
    }
    if (flow.xml().text("info/trans_type").endsWith("SingleThreaded")) {
      return DatabaseStep.SINGLE_THREAD;
    }
    Optional<String> inSettings = own.obstacle(all);
    if (inSettings.isPresent()) {
      return inSettings.get();
    }
    Optional<Element> connection = connectionOf(flow, step);
    String database = connection.map(one -> one.text("type").toUpperCase(Locale.ROOT)).orElse("");
    if (database.equals("H2") && isEmbedded(connection.get())) {
      return EMBEDDED;
    }
    // There Kettle gives up batches for a savepoint before each row.
    if (database.equals("POSTGRESQL") && own.goesOnAfterFailure() && hasErrorHop(flow, step)) {
      return DatabaseStep.GOES_ON;
    }
    if (!TRIED_OR_OPEN.contains(database)) {
      if (own.writes()) {
        return READING_ONLY;
      }
      if (!database.equals("H2")) {
        return untried(database);
      }
    }
    return own.kind() == StepKind.JOIN ? obstacleInSql(step.xml().text("sql")) : null;
  }

  private static @Nullable String obstacleInSql(String sql) {
    try {
      if (!sql.contains("${") && !sql.contains("%%")) {
        Query.parse(sql);
      }
      return null;
    } catch (Refusal refusal) {
      return refusal.reason();
    }
  }

  private static Optional<Element> connectionOf(Flow flow, Step step) {
    return flow.xml().all("connection").stream()
        .filter(one -> one.text("name").equalsIgnoreCase(step.xml().text("connection")))
        .findFirst();
  }

  /** As Kettle decides it for H2. */
  private static boolean isEmbedded(Element connection) {
    String name = connection.text("database");
    boolean noServer =
        connection.text("server").isEmpty() && connection.text("port").matches("(-1)?");
    return name.startsWith("mem:") || (noServer && !name.matches("(tcp|ssl):.*"));
  }

  private static boolean hasErrorHop(Flow flow, Step step) {
    return flow.errorHandlers().stream()
        .anyMatch(
            handler ->
                handler.text("source_step").equalsIgnoreCase(step.name())
                    && handler.flag("is_enabled")
                    && !handler.text("target_step").isEmpty());
  }
}
