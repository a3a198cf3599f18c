package flowopt.rewrite;

import flowopt.analysis.Hold;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A changed flow after the equivalence check: a plan, or the reason against it. */
final class Checked {
  private final @Nullable Plan plan;
  private final @Nullable Hold objection;

  private Checked(@Nullable Plan plan, @Nullable Hold objection) {
    this.plan = plan;
    this.objection = objection;
  }

  static Checked passed(Plan plan) {
    return new Checked(plan, null);
  }

  static Checked refused(Hold objection) {
    return new Checked(null, objection);
  }

  Optional<Plan> plan() {
    return Optional.ofNullable(plan);
  }

  Optional<Hold> objection() {
    return Optional.ofNullable(objection);
  }
}
