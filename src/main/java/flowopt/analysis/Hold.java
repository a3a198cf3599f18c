package flowopt.analysis;

import flowopt.ktr.Step;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why something may not move, and the assertion that would lift this reason, if there is one. */
public final class Hold {
  public static final String COULD_HANG =
      "the streams around it split and rejoin, and could then hang";

  public static final String COULD_RACE =
      "it matches the text of what may be a date, which goes wrong in two threads at once";

  private final String reason;
  private final @Nullable Assertion release;

  private Hold(String reason, @Nullable Assertion release) {
    this.reason = reason;
    this.release = release;
  }

  public static Optional<Hold> because(String reason) {
    return Optional.of(new Hold(reason, null));
  }

  public static Optional<Hold> unless(Step step, Fact fact, String reason) {
    return Optional.of(new Hold(reason, new Assertion(step.name(), fact)));
  }

  public String reason() {
    return reason;
  }

  public Optional<Assertion> release() {
    return Optional.ofNullable(release);
  }

  @Override
  public String toString() {
    return reason;
  }
}
