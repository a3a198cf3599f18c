package flowopt.steps.reshape;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;

/** Clone row, which writes each row and then its clones. */
final class CloneRow implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    Element xml = step.xml();
    step.rows().multiplies();
    if (xml.flag("nrcloneinfield")) {
      step.canThrow("it fails if " + step.fields().read(xml.at("nrclonefield")) + " is no number");
    }
    if (xml.flag("addcloneflag")) {
      step.fields().append(xml.text("cloneflagfield"), Shape.of(FieldType.BOOLEAN));
    }
    if (xml.flag("addclonenum")) {
      step.fields().append(xml.text("clonenumfield"), Shape.of(FieldType.INTEGER));
    }
    if (!xml.flag("addcloneflag") && !xml.flag("addclonenum")) {
      // It then hands on the very array from which it goes on to make the clones.
      step.rows().sharesArrays();
    }
  }
}
