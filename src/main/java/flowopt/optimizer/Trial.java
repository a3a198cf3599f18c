package flowopt.optimizer;

/** A change that was timed on the sample. */
public final class Trial {
  /** What became of the change. */
  public enum Result {
    KEPT("kept"),
    NOT_FASTER("not faster beyond noise"),
    UNEXPLAINED("left out, since the steps that it changes do too little of the work to gain that"),
    DIFFERS("left out, since it failed or changed the output"),

    TOO_SMALL("not tried, since it could save less than a quarter of a second on this input"),
    NO_TIME("not tried in the time allowed");

    private final String words;

    Result(String words) {
      this.words = words;
    }

    boolean blamesOutput() {
      return this == DIFFERS;
    }

    public String words() {
      return words;
    }
  }

  public final String what;

  /** Time without the change over time with it; not a number if it was not timed. */
  public final double ratio;

  public final Result result;

  Trial(String what, double ratio, Result result) {
    this.what = what;
    this.ratio = ratio;
    this.result = result;
  }
}
