package flowopt.optimizer;

import flowopt.analysis.Assertion;
import flowopt.analysis.Marks;
import flowopt.ktr.Step;
import flowopt.rewrite.Plan;
import flowopt.rewrite.tune.Tuning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Facts that the user might assert, and the factor by which the flow would then be faster. */
public final class Offer {
  /** No tuning waits for more facts, one after the other. */
  private static final int MAX_ROUNDS = 8;

  public final List<Assertion> assertions;

  /** What they would allow; completes "It would be faster with". */
  public final String what;

  public final double ratio;

  /** Whether the factor was timed on the sample. If not, it is that of the predicted work. */
  public final boolean measured;

  Offer(List<Assertion> assertions, String what, double ratio, boolean measured) {
    this.assertions = Collections.unmodifiableList(new ArrayList<>(assertions));
    this.what = what;
    this.ratio = ratio;
    this.measured = measured;
  }

  /** All the assertions that a tuning waits for at the chosen steps. */
  static List<Assertion> neededBy(Tuning tuning, Plan plan, Predicate<Step> chosen) {
    List<Assertion> needed = new ArrayList<>();
    Plan released = plan;
    for (int round = 0; round < MAX_ROUNDS; round++) {
      Set<Assertion> more = tuning.wanted(released, chosen);
      if (more.isEmpty()) {
        break;
      }
      needed.addAll(more);
      released = plan.withMarks(assume(plan.analysis().marks(), needed));
    }
    return needed;
  }

  /** The marks with this offer taken up. */
  public Marks addTo(Marks marks) {
    return assume(marks, assertions);
  }

  static Marks assume(Marks marks, List<Assertion> assertions) {
    Marks all = marks;
    for (Assertion assertion : assertions) {
      all = all.assume(assertion);
    }
    return all;
  }
}
