package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.STRING;

import flowopt.steps.Declaration;
import flowopt.steps.Regexes;
import flowopt.steps.field.Column;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** When working on text can throw. */
final class Texts {
  private Texts() {}

  /** The step turns the column into text. */
  static void format(Declaration step, Column column) {
    if (column.type() == STRING) {
      step.fields().ignoresFormatOf(column);
    }
    if (!column.type().alwaysConvertsTo(STRING)) {
      step.canThrow("it turns " + column + " into text");
    }
  }

  /** The step matches a regular expression. Returns its number of groups, if it is known. */
  static Optional<Integer> match(Declaration step, Optional<String> expression) {
    if (!expression.isPresent()) {
      step.canThrow("its regular expression is in a variable");
      return Optional.empty();
    }
    if (Regexes.mayOverflow(expression.get())) {
      step.canThrow("its regular expression repeats a group, which fails on a long text");
    }
    try {
      return Optional.of(Pattern.compile(expression.get()).matcher("").groupCount());
    } catch (PatternSyntaxException e) {
      step.canThrow("its regular expression is not valid");
      return Optional.empty();
    }
  }
}
