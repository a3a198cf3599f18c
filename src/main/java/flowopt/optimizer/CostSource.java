package flowopt.optimizer;

/** Where a plan's costs and selectivities came from. */
public final class CostSource {
  public static final CostSource ESTIMATES =
      new CostSource(
          "estimates", "estimates (typical costs and selectivities, 100,000 rows a source)");

  public static final CostSource MEASURED = new CostSource("measured", "a profiling run");
  public static final CostSource RECORDED = new CostSource("recorded", "recorded runs");

  private final String id;
  private final String description;

  private CostSource(String id, String description) {
    this.id = id;
    this.description = description;
  }

  /** A stored profile. The name is that of its file, or says what else it came from. */
  public static CostSource profile(String name) {
    return new CostSource("profile", "the profile " + name);
  }

  public static CostSource log(String name) {
    return new CostSource("log", "the row counts in " + name + ", and typical costs per row");
  }

  /** One word, for programs. */
  public String id() {
    return id;
  }

  /** Completes "Costs come from". */
  @Override
  public String toString() {
    return description;
  }
}
