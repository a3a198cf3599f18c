package flowopt.steps.catalog;

import flowopt.ktr.Names;
import flowopt.steps.StepType;
import flowopt.steps.adaptive.AdaptiveSteps;
import flowopt.steps.aggregate.AggregateSteps;
import flowopt.steps.combine.CombineSteps;
import flowopt.steps.compute.ComputeSteps;
import flowopt.steps.reshape.ReshapeSteps;
import flowopt.steps.route.RouteSteps;
import flowopt.steps.source.SourceSteps;
import flowopt.steps.target.TargetSteps;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every step type that flowopt knows. */
public final class Catalog {
  private static final List<Function<String, @Nullable StepType>> FAMILIES =
      Arrays.asList(
          RouteSteps::find,
          ComputeSteps::find,
          ReshapeSteps::find,
          AggregateSteps::find,
          CombineSteps::find,
          SourceSteps::find,
          TargetSteps::find,
          AdaptiveSteps::find);

  private Catalog() {}

  public static Optional<StepType> find(String typeId) {
    String id = Names.key(typeId);
    for (Function<String, @Nullable StepType> family : FAMILIES) {
      StepType type = family.apply(id);
      if (type != null) {
        return Optional.of(
            step -> {
              type.declare(step);
              KnownSettings.firstUnknown(id, step.xml())
                  .ifPresent(
                      tag ->
                          step.notUnderstood(
                              "flowopt does not know its setting " + Names.quote(tag)));
            });
      }
    }
    return Optional.empty();
  }

  /** The declaration of a type, or one that assumes the worst. */
  public static StepType typeOf(String typeId) {
    return find(typeId)
        .orElse(
            step -> {
              String reason = "flowopt does not know the step type " + Names.quote(typeId);
              step.notUnderstood(reason);
              step.hasSideEffects(reason);
              step.writesTable("");
            });
  }
}
