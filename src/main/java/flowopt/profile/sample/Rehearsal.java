package flowopt.profile.sample;

import flowopt.accelerator.StepKind;
import flowopt.ktr.Element;
import flowopt.ktr.Step;
import flowopt.profile.run.Hashes;
import flowopt.profile.run.Scratch;
import flowopt.steps.StepFacts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The form in which a target can be timed without being touched. A database step runs as it is, and
 * the engine withholds its writes. A text file goes to the child's private folder.
 */
final class Rehearsal {
  private static final List<String> FILE_FORMATS = Arrays.asList("pad", "fast_dump");

  private Rehearsal() {}

  static boolean isPossible(StepFacts facts) {
    Step step = facts.step();
    // The engine guards a database whatever the settings are. Only they guard a file.
    return usesDatabase(step)
        ? !facts.tablesWritten().isEmpty()
        : step.is("TextFileOutput") && facts.isUnderstood();
  }

  static boolean usesDatabase(Step step) {
    return StepKind.of(step.type()).isPresent();
  }

  static Element of(Step step) {
    Element xml = step.xml();
    if (!usesDatabase(step)) {
      return intoScratch(step);
    }
    if (step.is("TableOutput")) {
      return xml.with("truncate", "N");
    }
    if (step.is("Update")) {
      // The row may be one that an earlier load has yet to write.
      return xml.with("error_ignored", "Y");
    }
    // A sequence's next value is a write.
    boolean draws =
        xml.text("fields/return/creation_method").equalsIgnoreCase("sequence")
            || !xml.text("sequence").isEmpty();
    return draws ? xml.with("fields/return/creation_method", "tablemax").with("sequence", "") : xml;
  }

  /** Of the settings that say where the text goes, none is kept. */
  private static Element intoScratch(Step step) {
    String name = "${" + Scratch.VARIABLE + "}/text-" + Long.toHexString(Hashes.of(step.key()));
    Element file = Element.of("file").with("name", name).with("split", "Y");
    for (String tag : FILE_FORMATS) {
      file = file.with(tag, step.xml().text("file/" + tag));
    }
    List<Element> settings = new ArrayList<>(step.xml().children());
    settings.removeIf(child -> child.is("file") || child.is("fileNameInField"));
    return step.xml().withChildren(settings).add(file);
  }
}
