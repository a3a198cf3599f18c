package flowopt.steps.java;

import flowopt.steps.Declaration;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import java.util.Optional;
import java.util.Set;

/** Declares what evaluating a Java expression on the current row reads, and how it can fail. */
final class JavaExpression {
  private final Term result;
  private final boolean isVolatile;

  private JavaExpression(Term result, boolean isVolatile) {
    this.result = result;
    this.isVolatile = isVolatile;
  }

  /** Empty if the code is not understood, in which case it may have any side effect. */
  static Optional<JavaExpression> declare(Declaration step, String code) {
    try {
      Parser parser = new Parser(code, step.fields().current());
      Term result = parser.parse();
      bindFields(step, code, parser.fields());
      if (parser.operators().comparesAddresses()) {
        step.notUnderstood("its Java expression compares objects with == or !=; use equals");
      }
      if (parser.operators().canThrow()) {
        step.canThrow("its Java expression can fail, for example on a null");
      }
      return Optional.of(new JavaExpression(result, parser.isVolatile()));
    } catch (Tokens.NotUnderstood e) {
      String reason = String.valueOf(e.getMessage());
      step.notUnderstood(reason);
      step.hasSideEffects(reason);
      step.writesTable("");
      return Optional.empty();
    }
  }

  /** Kettle fetches every field whose name occurs anywhere in the code, even inside a word. */
  private static void bindFields(Declaration step, String code, Set<String> used) {
    Schema row = step.fields().current();
    step.fields().sensitiveTo(code::contains);
    used.forEach(name -> step.needsTypeOf(step.fields().read(name)));
    for (Column column : row.columns()) {
      if (code.contains(column.name())) {
        step.fields().read(column.name());
        step.fields().ignoresFormatOf(column);
        step.fields().ignores(column, Aspect.FLAGS);
      }
    }
    if (row.isOpen()) {
      step.canThrow("its code may match the name of a field that is not in the file");
    }
  }

  boolean isVolatile() {
    return isVolatile;
  }

  boolean givesTrueOrFalse() {
    return result.isPresent(Term.Type.BOOLEAN);
  }

  /** Whether Kettle accepts every result for a field of this type. */
  boolean fits(FieldType type) {
    Term.Type wanted = Term.Type.of(type);
    return wanted != Term.Type.OTHER
        && (result.type == wanted
            || result.type == Term.Type.NULL
            || (result.type == Term.Type.INT && wanted == Term.Type.LONG));
  }
}
