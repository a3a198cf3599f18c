package flowopt.rewrite;

import flowopt.ktr.Step;
import java.util.List;

/**
 * One kind of rewrite. A rule decides only whether it is safe: the planner then reorders the chains
 * that it touched, and keeps the result if the whole flow costs less.
 */
public interface Rule {
  /**
   * What the rule could do at this step, and what it must refuse. Empty where it does not apply.
   */
  List<Attempt> at(Plan plan, Step step);
}
