package flowopt.rewrite;

import flowopt.analysis.Objection;
import flowopt.ktr.Step;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A rewrite that a rule proposes. Whether it is safe is for the equivalence check to say. */
public final class Attempt {
  private final Step step;
  private final String wish;
  private final @Nullable Rewiring edits;
  private @Nullable Checked checked;

  private Attempt(Step step, String wish, @Nullable Rewiring edits, @Nullable Checked checked) {
    this.step = step;
    this.wish = wish;
    this.edits = edits;
    this.checked = checked;
  }

  /** The wish completes "The step cannot", as in "move into an input of 'Join'". */
  static Attempt of(Step step, String wish, Rewiring edits) {
    return new Attempt(step, wish, edits, null);
  }

  /** For what a rule cannot even put together. */
  public static Attempt refused(Step step, String wish, Objection hold) {
    return new Attempt(step, wish, null, Checked.refused(hold));
  }

  Optional<Rewiring> edits() {
    return Optional.ofNullable(edits);
  }

  private Checked checked() {
    if (checked == null) {
      checked = Objects.requireNonNull(edits).check();
    }
    return checked;
  }

  /** The rewritten plan, if it passes the check. */
  public Optional<Plan> resultOf(Rule rule) {
    return checked()
        .plan()
        .map(plan -> Objects.requireNonNull(edits).credited(plan, rule.getClass()));
  }

  public Optional<Refusal> refusal() {
    return checked().objection().map(hold -> new Refusal(step.name(), wish, hold));
  }
}
