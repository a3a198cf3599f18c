package flowopt.accelerator;

/**
 * Why something runs as stock Kettle runs it. The reason follows "since", and holds no row value.
 */
public final class Refusal extends Exception {
  private static final long serialVersionUID = 1L;

  private final String reason;

  public Refusal(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
