package flowopt.steps.compute;

import static flowopt.steps.field.FieldType.BOOLEAN;
import static flowopt.steps.field.FieldType.DATE;
import static flowopt.steps.field.FieldType.INTEGER;
import static flowopt.steps.field.FieldType.NUMBER;
import static flowopt.steps.field.FieldType.STRING;
import static flowopt.steps.field.FieldType.UNKNOWN;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Declaration;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Shape.Trait;
import java.util.List;
import java.util.regex.Pattern;

/** Steps that add values from outside the row, and make one row of their own without an input. */
final class Ambient {
  private static final Pattern DATES =
      Pattern.compile(
          "system date .*|.*date range|Date modified|kettle build date"
              + "|(yesterday|today|tomorrow|(last|this|next|prev) \\w+( open)?) (start|end)( us)?");
  private static final Pattern TEXTS =
      Pattern.compile(
          "transformation (file )?name|command line argument \\d+|User modified|Hostname( real)?"
              + "|IP address|kettle (build )?version|previous result log text");
  private static final Pattern WHOLE_NUMBERS =
      Pattern.compile(
          "copy of step|(job )?batch ID|Current PID|available processors|jvm .*|.* size"
              + "|previous result (exist status|entry nr|nr (?!rows).*)");

  /** Values that are the same in every run. */
  private static final Pattern SETTLED =
      Pattern.compile(
          "transformation name|command line argument \\d+|User modified|Date modified"
              + "|Hostname( real)?|IP address|kettle .*|copy of step|available processors");

  /** Values that change from one row to the next. The others change only from run to run. */
  private static final Pattern RUNNING =
      Pattern.compile("system date \\(variable\\)|jvm .*|.* size");

  private Ambient() {}

  static void randomValue(Declaration step) {
    step.isVolatile();
    for (Element field : fieldsOf(step)) {
      String kind = field.text("type");
      FieldType type = kind.matches("random (string|uuid4?|machmac\\w+)") ? STRING : UNKNOWN;
      type = kind.equals("random number") ? NUMBER : kind.equals("random integer") ? INTEGER : type;
      step.fields().append(field.text("name"), Shape.of(type));
    }
  }

  static void systemInfo(Declaration step) {
    for (Element field : fieldsOf(step)) {
      String kind = field.text("type");
      FieldType type = systemType(kind);
      if (type == UNKNOWN || RUNNING.matcher(kind).matches()) {
        step.isVolatile();
      }
      if (kind.equals("IP address")) {
        step.canThrow("the machine's address may not be found");
      }
      Shape shape = Shape.of(type).with(Trait.VOLATILE, !SETTLED.matcher(kind).matches());
      step.fields().append(field.text("name"), shape.ofKettlesClass());
    }
  }

  /** Each step gets its own copy of the variables before the run, so no other step changes them. */
  static void getVariable(Declaration step) {
    for (Element field : fieldsOf(step)) {
      String typeName = field.text("type");
      FieldType type = typeName.matches("|-|None") ? STRING : FieldType.named(typeName);
      if (!STRING.alwaysConvertsTo(type)) {
        step.canThrow("it parses a variable for " + Names.quote(field.text("name")));
      }
      step.fields()
          .append(
              field.text("name"),
              Shape.of(type).trimmed(field.text("trim_type")).shared().ofKettlesClass());
    }
  }

  private static FieldType systemType(String kind) {
    if (DATES.matcher(kind).matches()) {
      return DATE;
    } else if (TEXTS.matcher(kind).matches()) {
      return STRING;
    } else if (WHOLE_NUMBERS.matcher(kind).matches()) {
      return INTEGER;
    }
    return kind.matches("previous result (result|is stopped)") ? BOOLEAN : UNKNOWN;
  }

  private static List<Element> fieldsOf(Declaration step) {
    step.rows().areMapped();
    if (!step.hasInputs()) {
      step.staysPut("it is a source");
      step.rows().expects(1);
    }
    return step.xml().all("fields/field");
  }
}
