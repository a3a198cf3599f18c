package flowopt.rewrite.tune;

import flowopt.analysis.Analysis;
import flowopt.analysis.Topology;
import flowopt.ktr.Step;
import flowopt.steps.Column;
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
    return !text.shape().mayTrim()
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

  /** A profile does not see padding, and a caller may trim on one call and not on the next. */
  private static boolean hidesMetadata(StepFacts facts) {
    return !facts.isUnderstood() || facts.effectReason().isPresent();
  }
}
