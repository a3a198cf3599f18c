package flowopt.steps.combine;

import flowopt.steps.StepType;
import org.jspecify.annotations.Nullable;

/** The step types of this package, by their ids in lower case. */
public final class CombineSteps {
  private CombineSteps() {}

  public static @Nullable StepType find(String id) {
    switch (id) {
      case "streamlookup":
        return new StreamLookup();
      case "mergejoin":
        return new MergeJoin();
      case "append":
        return new Append();
      case "dblookup":
        return DatabaseSteps::lookup;
      case "dbjoin":
        return DatabaseSteps::join;
      case "dimensionlookup":
        return DatabaseSteps::dimension;
      case "combinationlookup":
        return DatabaseSteps::combination;
      case "fuzzymatch":
        return new FuzzyMatch();
      case "joinrows":
        return OtherJoins::cartesian;
      case "multiwaymergejoin":
        return OtherJoins::multiway;
      case "mergerows":
        return OtherJoins::diff;
      default:
        return null;
    }
  }
}
