package flowopt.rewrite;

import flowopt.analysis.Hold;
import flowopt.ktr.Step;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A rule's answer: a safe rewrite, or the reason against one. */
public final class Attempt {
  private final @Nullable Rewiring rewrite;
  private final @Nullable Refusal refusal;

  private Attempt(@Nullable Rewiring rewrite, @Nullable Refusal refusal) {
    this.rewrite = rewrite;
    this.refusal = refusal;
  }

  public static Attempt of(Rewiring rewrite) {
    return new Attempt(rewrite, null);
  }

  /** The wish completes "The step cannot", as in "move into an input of 'Join'". */
  public static Attempt refused(String step, String wish, Hold hold) {
    return new Attempt(null, new Refusal(step, wish, hold));
  }

  /** A rule's whole answer when it has only a refusal. */
  public static List<Attempt> refusal(Step step, String wish, Hold hold) {
    return Collections.singletonList(refused(step.name(), wish, hold));
  }

  public Optional<Rewiring> rewrite() {
    return Optional.ofNullable(rewrite);
  }

  public Optional<Refusal> refusal() {
    return Optional.ofNullable(refusal);
  }
}
