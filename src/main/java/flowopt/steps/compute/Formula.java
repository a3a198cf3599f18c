package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.BOOLEAN;
import static flowopt.steps.field.FieldType.NUMBER;
import static flowopt.steps.field.FieldType.STRING;
import static flowopt.steps.field.FieldType.UNKNOWN;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Declaration;
import flowopt.steps.StepType;
import flowopt.steps.Wording;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import java.util.List;

/**
 * Formula. Kettle picks the conversion of each result by the Java class of the first row's, so the
 * step depends on the sequence unless every row gives the same class.
 */
final class Formula implements StepType {
  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    List<Element> lines = step.xml().all("formula");
    Results results = new Results(step, lines);
    for (Element line : lines) {
      results.startNext();
      step.canThrow("a formula fails on some values");
      FormulaText formula =
          new FormulaText(
              line.text("formula_string"),
              name -> {
                results.refuseIfLater(name);
                return step.fields().read(name).type();
              });
      if (!formula.isUnderstood()) {
        step.notUnderstood("the formula for " + nameOf(line) + " is not understood");
      }
      if (Wording.mayCutText(line.text("formula_string").replaceAll("\\[[^]]*]", ""))) {
        step.fields().cutText();
      }
      if (formula.isVolatile()) {
        step.isVolatile();
      }
      write(step, line, formula.resultType());
    }
  }

  private static void write(Declaration step, Element line, FieldType result) {
    FieldType declared = FieldType.named(line.text("value_type"));
    String replaced = line.text("replace_field");
    Shape shape =
        replaced.isEmpty()
            ? Shape.of(declared)
            : Overwritten.storageUnchanged(step.fields().require(replaced).shape());
    if (declared == FieldType.BIG_NUMBER) {
      // A copy whose first result is null must convert, and any other tells it not to.
      step.racesWithItsCopies();
    }
    boolean fits = shape.type() == declared;
    boolean steady = fits && isSteady(result, declared);
    if (!steady) {
      step.rows().dependsOnSequence("the first row decides how " + nameOf(line) + " is converted");
    }
    if (!steady && !(fits && (declared == STRING || declared == NUMBER))) {
      shape = Overwritten.unreliable(shape);
    }
    if (replaced.isEmpty()) {
      step.fields().append(line.text("field_name"), shape);
    } else {
      // The other metadata stays, so whoever sets it must keep their side of this step.
      step.fields().read(replaced);
      step.fields().overwrite(replaced, shape);
    }
  }

  /**
   * A first result of null counts as text. That changes nothing, except where another class goes
   * into a String: it is then printed by Java rather than by the field's format.
   */
  private static boolean isSteady(FieldType result, FieldType declared) {
    if (result == BOOLEAN) {
      return declared == BOOLEAN;
    }
    return result != UNKNOWN && declared != UNKNOWN && (result == STRING || declared != STRING);
  }

  private static String nameOf(Element line) {
    return Names.quote(line.text("field_name"));
  }
}
