package flowopt.steps.script;

import flowopt.ktr.Names;
import flowopt.steps.field.FieldType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The code of one JavaScript step, known to stay inside the step. */
public final class Script {
  private static final String STATUS = "trans_Status";

  private final Code start;
  private final Code perRow;
  private final Code end;
  private final Symbols symbols = new Symbols();

  /** Parses the scripts that run before the first row, for each row, and after the last. */
  public Script(String start, String perRow, String end) throws NotUnderstood {
    this.start = Code.parse(start, "start script");
    this.perRow = Code.parse(perRow, "script");
    this.end = Code.parse(end, "end script");
    symbols.add(this.start, false);
    symbols.add(this.perRow, true);
    symbols.add(this.end, false);
    Reach.check(Arrays.asList(this.start, this.perRow, this.end), symbols);
  }

  /** What it does among these fields. The outputs are variables, each with its field's type. */
  public ScriptFacts analyse(Inputs inputs, List<Map.Entry<String, FieldType>> outputs)
      throws NotUnderstood {
    if (!end.isEmpty()) {
      throw new NotUnderstood("it has an end script, which sees what the last row left", false);
    }
    Machine machine = new Machine(symbols, inputs);
    // What is put in an array late in the code can be taken out early, in a loop or the next row.
    Kinds elements;
    do {
      elements = machine.elements;
      run(machine);
    } while (!machine.elements.equals(elements));

    checkStatus(machine);
    for (Map.Entry<String, FieldType> output : outputs) {
      checkOutput(machine, output.getKey(), output.getValue());
    }
    return machine.facts;
  }

  private void run(Machine machine) throws NotUnderstood {
    machine.state = State.START;
    machine.startScriptLeftObjects = false;
    machine.inStartScript = true;
    machine.statements.runScript(start.root);
    machine.inStartScript = false;
    machine.startScriptLeftObjects = machine.state.mayHold(Kinds.MUTABLE);
    // Kettle sets the fields, row and rowMeta again before each row.
    machine.state =
        machine.state.forgetting(
            name ->
                symbols.assignedPerRow.contains(name)
                    || name.equals("row")
                    || name.equals("rowMeta")
                    || machine.inputs.has(name, true));
    for (String name : machine.assignments) {
      if (machine.inputs.mayHave(name) && !symbols.functions.containsKey(name)) {
        machine.state = machine.state.with(name, machine.state.get(name).or(Kinds.UNASSIGNED));
      }
    }
    machine.statements.runScript(perRow.root);
    machine.assignments.clear();
  }

  private void checkStatus(Machine machine) throws NotUnderstood {
    if (machine.state.get(STATUS).equals(Kinds.UNASSIGNED)
        && !symbols.declared.contains(STATUS)
        && !machine.inputs.has(STATUS, true)) {
      return;
    }
    Kinds status = machine.state.get(STATUS);
    if (status.mayBe(Kinds.UNASSIGNED)) {
      // It counts only if the first row sets it, and a row that does not inherits the last value.
      throw new NotUnderstood("its script does not set trans_Status for every row", false);
    }
    if (!status.isAlways(Kinds.KEEP_OR_SKIP)) {
      throw new NotUnderstood("its script may stop the run through trans_Status", false);
    }
    machine.facts.skipsRows = true;
  }

  private static void checkOutput(Machine machine, String variable, FieldType type)
      throws NotUnderstood {
    String subject = "its script outputs " + Names.quote(variable);
    Kinds kinds = machine.read(variable, what -> subject + what);
    if (kinds.isAlways(convertibleTo(type))) {
      return;
    }
    if (type == FieldType.BOOLEAN || type == FieldType.TIMESTAMP) {
      machine.facts.mistyped.add(variable);
    }
    machine.facts.canThrow(subject + ", which may not convert to " + type.label());
  }

  private static Kinds convertibleTo(FieldType type) {
    switch (type) {
      case STRING:
        return Kinds.CONVERTIBLE;
      case INTEGER:
      case NUMBER:
        return Kinds.NUMBER.or(Kinds.MISSING);
      case DATE:
        return Kinds.DATE.or(Kinds.INPUT_DATE).or(Kinds.MISSING);
      case BOOLEAN:
        return Kinds.BOOLEAN.or(Kinds.NULL);
      case BIG_NUMBER: // NaN and the infinities have no such form.
      case TIMESTAMP:
      case BINARY:
        return Kinds.NULL;
      case UNKNOWN:
        break;
    }
    return Kinds.NONE;
  }
}
