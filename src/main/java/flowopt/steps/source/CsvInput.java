package flowopt.steps.source;

import static flowopt.steps.field.FieldType.INTEGER;
import static flowopt.steps.field.FieldType.STRING;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.Named;
import flowopt.steps.StepType;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;

/** CSV file input. */
final class CsvInput implements StepType {
  @Override
  public void declare(Declaration step) {
    Element xml = step.xml();
    Source.begin(step);
    Source.opens(step, xml.text("filename"));
    if (xml.flag("add_filename_result")) {
      step.leavesTrace();
    }
    for (Element field : xml.all("fields/field")) {
      step.fields().append(field.text("name"), Encodings.stored(xml, shapeOf(xml, field)));
    }
    if (xml.flag("include_filename")) {
      Named.append(step, "filename_field", Encodings.stored(xml, Shape.of(STRING)));
    }
    Named.append(step, "rownum_field", Shape.of(INTEGER));
  }

  /** An empty field is read as null, so only trimming can make an empty String. */
  private static Shape shapeOf(Element xml, Element field) {
    Shape shape = Source.shapeOf(xml, field).withFreshObjects();
    return shape.type() == STRING ? shape.with(Trait.EXACT, !shape.mayTrim()) : shape;
  }
}
