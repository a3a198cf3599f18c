package flowopt.steps.compute;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.steps.Declaration;
import flowopt.steps.Fields;
import flowopt.steps.StepType;
import flowopt.steps.Wording;
import flowopt.steps.field.Aspect;
import flowopt.steps.field.Column;
import flowopt.steps.field.FieldType;
import flowopt.steps.field.Schema;
import flowopt.steps.field.Shape;
import flowopt.steps.script.Inputs;
import flowopt.steps.script.NotUnderstood;
import flowopt.steps.script.Script;
import flowopt.steps.script.ScriptFacts;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Modified JavaScript value. Before each row Kettle sets a variable for every field whose name
 * occurs anywhere in the code, even in a comment or inside a longer word.
 */
final class JavaScript implements StepType {
  private static final int PER_ROW = 0;
  private static final int START = 1;
  private static final int END = 2;

  /** The variable that holds the row's array. */
  private static final Pattern ROW = Pattern.compile("\\brow\\b");

  @Override
  public void declare(Declaration step) {
    step.rows().areMapped();
    String code = script(step.xml(), PER_ROW);
    boolean compatible = step.xml().flagOrOn("compatible");
    List<Element> outputs = step.xml().all("fields/field");
    List<Map.Entry<String, FieldType>> variables = new ArrayList<>();
    Set<String> replaced = new HashSet<>();
    for (Element output : outputs) {
      String name = output.text("name");
      variables.add(new SimpleImmutableEntry<>(name, FieldType.named(output.text("type"))));
      if (output.flag("replace") && isSameField(name, output.text("rename"))) {
        replaced.add(name);
      }
    }
    ScriptFacts script;
    try {
      script =
          new Script(script(step.xml(), START), code, script(step.xml(), END))
              .analyse(new Inputs(step.fields().current(), code, replaced, compatible), variables);
    } catch (NotUnderstood e) {
      step.notUnderstood(e.reason());
      if (ROW.matcher(script(step.xml(), START) + '\n' + code).find()) {
        step.rows().seesSpareSlots();
      }
      if (e.mayHaveEffects()) {
        step.hasSideEffects(e.reason());
        step.writesTable("");
      }
      return;
    }
    if (Wording.mayCutText(code + script(step.xml(), START))) {
      step.fields().cutText();
    }
    declareRows(step, script);
    for (String name : script.reads()) {
      Column column = step.fields().read(name);
      // Only the old mode gives the script a value's metadata.
      if (!compatible) {
        step.fields().ignoresFormatOf(column);
        step.fields().ignores(column, Aspect.FLAGS);
      }
    }
    declareBindings(step, code, compatible);
    Schema input = step.fields().current();
    step.optionalParts(
        outputs,
        output -> {
          FieldType type = FieldType.named(output.text("type"));
          Shape shape =
              Shape.of(script.mayBeMistyped(output.text("name")) ? FieldType.UNKNOWN : type);
          if (output.flag("replace")) {
            replace(step, input, output, shape);
          } else {
            append(step, output, shape);
          }
        });
  }

  /** Of several scripts of one kind the last counts. Files from before the tabs have one tag. */
  private static String script(Element xml, int kind) {
    if (!xml.text("script").isEmpty()) {
      return kind == PER_ROW ? xml.text("script") : "";
    }
    String code = "";
    for (Element tab : xml.all("jsScripts/jsScript")) {
      code = tab.number("jsScript_type", -1) == kind ? tab.text("jsScript_script") : code;
    }
    return code;
  }

  private static void declareRows(Declaration step, ScriptFacts script) {
    script.throwReason().ifPresent(step::canThrow);
    script.stateReason().ifPresent(step.rows()::dependsOnSequence);
    if (!step.xml().text("optimizationLevel").trim().matches("-1|[0-9]?")) {
      step.canThrow("its optimization level is checked only at the first row");
    }
    if (script.skipsRows()) {
      step.rows().drops();
    }
    if (script.isVolatile()) {
      step.isVolatile();
      if (script.skipsRows()) {
        step.staysPut("which rows it skips may depend on the clock or on chance");
      }
    }
  }

  /** Setting a variable converts a lazy field, whether or not the code goes on to use it. */
  private static void declareBindings(Declaration step, String code, boolean compatible) {
    Fields fields = step.fields();
    Schema input = fields.current();
    String upper = code.toUpperCase(Locale.ROOT);
    Predicate<String> occurs = name -> upper.contains(name.toUpperCase(Locale.ROOT));
    fields.sensitiveTo(occurs);
    Set<Column> bound = new HashSet<>();
    for (Column column : input.columns()) {
      if (code.contains(column.name())) {
        bound.add(column);
      } else if (occurs.test(column.name())) {
        // Kettle counts such a field but does not pick it, and the first field fills its slot.
        bound.add(input.columns().get(0));
        if (input.mayHave(Shape.Trait.LAZY)) {
          fields.readAll();
        }
      }
    }
    if (input.isOpen() && input.mayHave(Shape.Trait.LAZY)) {
      step.canThrow("it may convert a lazy field whose name occurs in its script");
    }
    for (Column column : input.columns()) {
      if (bound.contains(column) && (compatible || column.shape().readCanThrow())) {
        fields.read(column.name());
        if (compatible) {
          fields.overwrite(column.name(), column.shape().with(Shape.Trait.EXACT, false));
        }
      }
    }
    if (compatible) {
      declareCompatibility(step, input);
    }
  }

  /** The old mode wraps every field of the row, and writes back those that it set as variables. */
  private static void declareCompatibility(Declaration step, Schema input) {
    step.fields().sensitiveTo(name -> true);
    step.canThrow("compatibility mode converts every field");
    boolean replaces = step.xml().all("fields/field").stream().anyMatch(f -> f.flag("replace"));
    if (replaces || input.isOpen() || input.mayHave(Shape.Trait.LAZY)) {
      step.notUnderstood(
          "compatibility mode writes back fields that are replaced, lazy or unknown");
    }
  }

  private static void append(Declaration step, Element output, Shape shape) {
    String name = output.text("rename").isEmpty() ? output.text("name") : output.text("rename");
    step.fields().appendRenaming(literal(step, name), shape);
  }

  /** The field is found by the variable's name, else by the new name, and keeps its metadata. */
  private static void replace(Declaration step, Schema input, Element output, Shape shape) {
    String variable = output.text("name");
    String rename = output.text("rename");
    step.fields().sensitiveTo(variable::equalsIgnoreCase);
    boolean byVariable = input.lists(variable) || isSameField(variable, rename);
    if (!byVariable && input.find(variable).isPresent()) {
      step.notUnderstood("it may replace " + Names.quote(variable) + " or " + Names.quote(rename));
    }
    Column old = step.fields().read(literal(step, byVariable ? variable : rename));
    // A lazy field stays marked as bytes although it no longer holds any.
    Shape kept = old.shape().has(Shape.Trait.LAZY) ? Shape.UNKNOWN : shape;
    step.fields().overwrite(old.name(), kept.withDoubtsOf(old.shape()));
  }

  private static boolean isSameField(String variable, String rename) {
    return rename.isEmpty() || rename.equalsIgnoreCase(variable);
  }

  /** Unlike most steps, this one does not fill in variables in the names of fields. */
  private static String literal(Declaration step, String name) {
    if (!step.resolve(name).equals(name)) {
      step.notUnderstood("the name of its field " + Names.quote(name) + " looks like a variable");
    }
    return name;
  }
}
