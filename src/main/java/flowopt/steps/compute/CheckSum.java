package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.BINARY;
import static flowopt.steps.field.FieldType.INTEGER;
import static flowopt.steps.field.FieldType.STRING;

import flowopt.ktr.Element;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import java.util.List;

/** Add a checksum. */
final class CheckSum implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    Element xml = step.xml();
    List<Column> columns = Listed.readOrAll(step);
    columns.stream().filter(c -> c.type() != BINARY).forEach(c -> Texts.format(step, c));
    for (Column column : columns) {
      if (column.shape().has(Shape.Trait.LAZY)
          && !xml.text("evaluationMethod").matches("(PENTAHO|NATIVE)_STRINGS")) {
        step.canThrow("it fails where the lazy " + column + " is empty");
      }
    }
    String algorithm = xml.text("checksumtype");
    boolean number = algorithm.matches("CRC32|ADLER32");
    if (!number && !algorithm.matches("MD5|SHA-1|SHA-256")) {
      step.canThrow("its kind of checksum is not known");
    }
    FieldType digest = xml.text("resultType").equalsIgnoreCase("binary") ? BINARY : STRING;
    step.fields().append(xml.text("resultfieldName"), Shape.of(number ? INTEGER : digest));
  }
}
