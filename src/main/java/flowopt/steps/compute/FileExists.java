package flowopt.steps.compute;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Named;
import flowopt.steps.StepType;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;

/** File exists. It stays put, since another step may be writing the files that it looks for. */
final class FileExists implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    Element xml = step.xml();
    step.fields().read(xml.at("filenamefield"));
    step.canThrow("a name may not be one that a file can have");
    step.staysPut("it looks for a file for each row");
    step.readsFiles();
    if (xml.flag("addresultfilenames")) {
      step.hasSideEffects("it hands the files that it finds to its caller");
    }
    step.fields().append(xml.text("resultfieldname"), Shape.of(FieldType.BOOLEAN));
    if (xml.flag("includefiletype")) {
      Named.append(step, "filetypefieldname", Shape.of(FieldType.STRING));
    }
  }
}
