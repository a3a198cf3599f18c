package flowopt.rewrite.trim;

import flowopt.analysis.Analysis;
import flowopt.ktr.Step;
import flowopt.steps.Column;
import flowopt.steps.Schema;
import flowopt.steps.Shape;
import flowopt.steps.StepFacts;

/**
 * What a sort or Unique rows leaves on its keys besides their order: it converts lazy ones, and
 * sets how they compare. A filter {@code = 'a'} passes {@code A} behind a sort that ignores case.
 */
public final class Traces {
  private Traces() {}

  /** Whether all later steps would do the same if this one left its keys as it got them. */
  static boolean areUnseen(Analysis analysis, Step step) {
    StepFacts facts = analysis.facts(step);
    for (Column key : facts.altered()) {
      boolean wasLazy =
          facts
              .input()
              .find(key.name())
              .filter(old -> old.shape().has(Shape.Trait.LAZY))
              .isPresent();
      if (isSeen(analysis, step, key, wasLazy)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a later step can tell the column's flags, or if asked, whether it is lazy. */
  public static boolean isSeen(Analysis analysis, Step step, Column column, boolean storage) {
    return analysis.flow().outputs(step).stream()
        .anyMatch(
            hop ->
                analysis
                    .demand()
                    .needs(hop, column, (reader, here) -> isBlind(analysis, reader, storage)));
  }

  private static boolean isBlind(Analysis analysis, Step reader, boolean storage) {
    StepFacts facts = analysis.facts(reader);
    if (reader.is("StreamLookup") && facts.isUnderstood()) {
      // It compares by the flags of its lookup rows, and converts a lazy key of their type.
      return !storage || keysHaveOneType(analysis, reader);
    }
    if (reader.is("SelectValues")) {
      return !facts.overwrites();
    }
    boolean isLast = analysis.flow().outputs(reader).isEmpty();
    return isLast && (reader.is("TableOutput") || (reader.is("TextFileOutput") && !storage));
  }

  private static boolean keysHaveOneType(Analysis analysis, Step lookup) {
    Schema own = analysis.facts(lookup).input();
    Schema theirs = analysis.stream(analysis.infoHop(lookup)).schema();
    return lookup.xml().all("lookup/key").stream()
        .allMatch(
            key ->
                own.find(key.text("name"))
                    .map(Column::type)
                    .equals(theirs.find(key.text("field")).map(Column::type)));
  }
}
