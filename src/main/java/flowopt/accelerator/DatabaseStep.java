package flowopt.accelerator;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * The settings of one database step, and what in them keeps it from being accelerated. The forecast
 * and the running accelerator both ask here.
 */
public final class DatabaseStep {
  public static final String SHARED_TRANSACTION = "the steps share one transaction";
  public static final String SINGLE_THREAD = "the transformation runs on a single thread";

  public static final String GOES_ON = "it sends no batches, and goes on after a row that fails";

  private final String name;
  private final StepKind kind;
  private final UnaryOperator<String> settings;
  private final boolean severalCopies;
  private final boolean errorHop;

  /** The settings give the text at a path of the step's XML, or an empty one. */
  public DatabaseStep(
      String name,
      StepKind kind,
      UnaryOperator<String> settings,
      boolean severalCopies,
      boolean errorHop) {
    this.name = name;
    this.kind = kind;
    this.settings = settings;
    this.severalCopies = severalCopies;
    this.errorHop = errorHop;
  }

  public StepKind kind() {
    return kind;
  }

  public boolean writes() {
    return kind == StepKind.DIMENSION
        ? isOn("update")
        : kind != StepKind.LOOKUP && kind != StepKind.JOIN;
  }

  private boolean reads() {
    return kind == StepKind.UPDATE
        ? !isOn("skip_lookup")
        : kind != StepKind.DELETE && kind != StepKind.TABLE_OUTPUT;
  }

  /** Why it runs as stock, among these database steps of its transformation. */
  public Optional<String> obstacle(List<DatabaseStep> all) {
    Optional<String> own = ownObstacle();
    if (own.isPresent() || !reads()) {
      return own;
    }
    // What such a step finds depends on when it looks.
    if (writes() && severalCopies) {
      return Optional.of("its copies read what the others write");
    }
    return all.stream()
        .filter(other -> !other.equals(this) && other.writes() && readsTableOf(other))
        .findFirst()
        .map(other -> "step '" + other.name + "' writes the table that it reads");
  }

  private Optional<String> ownObstacle() {
    switch (kind) {
      case LOOKUP:
        return when(isOn("cache") && isOn("cache_load_all"), "it loads the whole table");
      case DIMENSION:
        return when(!writes() && isOn("preload_cache"), "it loads the whole table");
      case UPDATE:
        return when(!reads() && isOn("use_batch"), "it looks nothing up and sends batches already");
      case COMBINATION:
        return when(errorHop, "it has an error hop, and its cache could keep a rejected row");
      case TABLE_OUTPUT:
        return tableOutputObstacle();
      case JOIN:
      case INSERT_UPDATE:
      case DELETE:
        return Optional.empty();
    }
    throw new AssertionError(kind);
  }

  private Optional<String> tableOutputObstacle() {
    if (isOn("tablename_in_field") || isOn("partitioning_enabled")) {
      return Optional.of("it writes to several tables");
    }
    if (isOn("return_keys")) {
      return Optional.of("each row waits for the key that the database gives it");
    }
    return when(!isOn("use_batch") && goesOnAfterFailure(), GOES_ON);
  }

  /** Whether it is a Table output that gets past a row that fails. */
  public boolean goesOnAfterFailure() {
    return kind == StepKind.TABLE_OUTPUT && (errorHop || isOn("ignore_errors"));
  }

  private boolean readsTableOf(DatabaseStep writer) {
    String table = writer.place("table");
    if (kind == StepKind.JOIN) {
      return Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(table) + "(?!\\w)")
          .matcher(settings.apply("sql"))
          .find();
    }
    String schema = place("schema");
    return place("table").equals(table)
        && (schema.isEmpty()
            || writer.place("schema").isEmpty()
            || schema.equals(writer.place("schema")));
  }

  /** The last part of the name, since people also write the schema into the table's field. */
  private String place(String tag) {
    String text = settings.apply(kind.pathOf(tag)).trim().toLowerCase(Locale.ROOT);
    return text.replaceAll("[\"`]", "").replaceFirst("^[^$%]*\\.", "");
  }

  private boolean isOn(String path) {
    return settings.apply(path).equalsIgnoreCase("Y");
  }

  private static Optional<String> when(boolean condition, String reason) {
    return condition ? Optional.of(reason) : Optional.empty();
  }
}
