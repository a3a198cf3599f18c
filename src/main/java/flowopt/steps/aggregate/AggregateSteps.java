package flowopt.steps.aggregate;

import flowopt.steps.StepType;
import org.jspecify.annotations.Nullable;

/** The step types of this package, by their ids in lower case. */
public final class AggregateSteps {
  private AggregateSteps() {}

  public static @Nullable StepType find(String id) {
    switch (id) {
      case "sortrows":
        return new SortRows();
      case "groupby":
        return new GroupBy();
      case "unique":
        return new Unique();
      case "uniquerowsbyhashset":
        return new UniqueByHash();
      case "memorygroupby":
        return new MemoryGroupBy();
      case "analyticquery":
        return new AnalyticQuery();
      case "denormaliser":
        return new Denormaliser();
      case "sortedmerge":
        return new SortedMerge();
      default:
        return null;
    }
  }
}
