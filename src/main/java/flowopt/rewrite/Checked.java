package flowopt.rewrite;

import flowopt.analysis.Objection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A changed flow after the equivalence check: a plan, or the reason against it. */
public final class Checked {
  private final @Nullable Plan plan;
  private final @Nullable Objection objection;

  private Checked(@Nullable Plan plan, @Nullable Objection objection) {
    this.plan = plan;
    this.objection = objection;
  }

  static Checked passed(Plan plan) {
    return new Checked(plan, null);
  }

  static Checked refused(Objection objection) {
    return new Checked(null, objection);
  }

  public Optional<Plan> plan() {
    return Optional.ofNullable(plan);
  }

  public Optional<Objection> objection() {
    return Optional.ofNullable(objection);
  }
}
