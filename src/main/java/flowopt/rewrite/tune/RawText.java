package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Topology;
import flowopt.ktr.Step;
import flowopt.steps.Column;
import flowopt.steps.FieldType;
import flowopt.steps.Shape;
import flowopt.steps.StepFacts;
import java.util.stream.Stream;

/**
 * A Java filter gets text as it is stored. Other steps get it trimmed, padded or cut as its
 * metadata says, and a column's shape does not always show that.
 */
final class RawText {
  private RawText() {}

  /** Whether the reader gets just what a Java filter in its place would. */
  static boolean isWhatIsRead(Analysis analysis, Step reader, Column text) {
    return !text.shape().has(Shape.Trait.TRIMS)
        && history(analysis, reader, text).map(analysis::facts).noneMatch(RawText::hidesMetadata);
  }

  /** In Kettle 8.1 a text file leaves padding on, so a length that any later step sets cuts. */
  static boolean mayBeCut(Analysis analysis, Step reader, Column text) {
    return history(analysis, reader, text)
        .anyMatch(step -> step.is("TextFileOutput") || step.is("TextFileOutputLegacy"));
  }

  /** The steps that may have set its metadata. A union's value has no step of its own. */
  private static Stream<Step> history(Analysis analysis, Step reader, Column text) {
    Step origin = analysis.flow().find(text.value().stepKey()).orElse(reader);
    return Topology.upstream(analysis.flow(), origin).stream();
  }

  /** A profile does not see the trimming or padding that a caller, target or unknown step sets. */
  private static boolean hidesMetadata(StepFacts facts) {
    return !facts.isUnderstood() || facts.effectReason().isPresent() || convertsToText(facts);
  }

  /** Text keeps the trimming of the number or date that it was made from. */
  private static boolean convertsToText(StepFacts facts) {
    return facts.step().is("SelectValues")
        && facts.step().xml().all("fields/meta").stream()
            .anyMatch(change -> FieldType.named(change.text("type")) == FieldType.STRING)
        && facts.reads().stream().anyMatch(read -> read.column().type() != FieldType.STRING);
  }
}
