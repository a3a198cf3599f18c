package flowopt.job;

/** What an entry or a step runs, and where it keeps the parameters that it passes. */
public enum CallKind {
  /** An entry that does its work itself. */
  PLAIN("", ""),
  JOB("parameters", "JOB"),
  TRANSFORMATION("parameters", "TRANS"),
  JOB_EXECUTOR("parameters", "JobExecutor"),
  EXECUTOR("parameters", "TransExecutor"),
  /** It runs for as long as its caller does, on the caller's rows. */
  MAPPING("mappings/parameters", "Mapping", "SimpleMapping"),
  /** The caller names its steps. */
  TEMPLATE("parameters", "MetaInject", "SingleThreader");

  final String parameters;
  private final String types;

  CallKind(String parameters, String... types) {
    this.parameters = parameters;
    this.types = String.join("|", types);
  }

  public static CallKind of(String type) {
    for (CallKind kind : values()) {
      if (kind != PLAIN && type.matches(kind.types)) {
        return kind;
      }
    }
    return PLAIN;
  }

  public boolean runsJob() {
    return this == JOB || this == JOB_EXECUTOR;
  }

  public boolean isEntry() {
    return this == PLAIN || this == JOB || this == TRANSFORMATION;
  }
}
