package flowopt.rewrite;

import flowopt.ktr.Step;
import java.util.List;

/**
 * One kind of rewrite. A rule only finds where it may pay and puts it together. The equivalence
 * check decides whether it is safe, and the planner whether the whole flow then costs less.
 */
public interface Rule {
  /**
   * What the rule could do at this step, the most far-reaching first. Empty where it does not
   * apply.
   */
  List<Attempt> at(Plan plan, Step step);
}
