package flowopt.steps.adaptive;

import flowopt.adaptive.Pipeline;
import flowopt.adaptive.Policy;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.route.Condition;
import flowopt.steps.route.Conjunction;
import flowopt.steps.route.FilterRows;
import java.util.ArrayList;
import java.util.List;

/** The Adaptive filter. To its neighbours it is a Filter rows that holds all its conditions. */
public final class AdaptiveFilter implements StepType {
  public static final String TYPE = "FlowoptAdaptiveFilter";
  public static final int MAX_CONDITIONS = Pipeline.MAX_FILTERS;

  /**
   * A step that writes the rows which meet every condition to all its hops. Its tags {@code
   * send_true_to} and {@code send_false_to} are empty, and work as those of Filter rows do.
   *
   * @param conditions elements as a Filter rows step holds them, in the order to start with. The
   *     step reorders only whole ones, so split an AND into its terms first.
   */
  public static Step create(String name, List<Conjunction.Term> conditions) {
    if (conditions.isEmpty() || conditions.size() > MAX_CONDITIONS) {
      throw new IllegalArgumentException(name + " would hold " + conditions.size() + " conditions");
    }
    List<Element> roots = new ArrayList<>();
    for (Conjunction.Term term : conditions) {
      Element condition = term.xml();
      // A term's operator tied it to its old neighbour. Kettle's editor would still show it.
      roots.add(condition.find("operator").map(condition::remove).orElse(condition));
    }
    return Step.create(
        name,
        TYPE,
        Element.leaf(AdaptiveSteps.VERSION_TAG, AdaptiveSteps.VERSION),
        Element.leaf("policy", Policy.DEFAULT.id()),
        Element.leaf("send_true_to", ""),
        Element.leaf("send_false_to", ""),
        Element.of("conditions", roots));
  }

  /** As {@link #create}, with the name, place and description of a filter. */
  public static Step inPlaceOf(Step filter, List<Conjunction.Term> conditions) {
    Step adaptive = create(filter.name(), conditions).at(filter.x(), filter.y());
    String description = filter.xml().text("description");
    return description.isEmpty()
        ? adaptive
        : new Step(adaptive.xml().with("description", description));
  }

  @Override
  public void declare(Declaration step) {
    AdaptiveSteps.requireKnownVersion(step);
    FilterRows.declare(step, Condition.declare(step, step.xml().all("conditions/condition")));
    step.reordersItsParts();
  }
}
