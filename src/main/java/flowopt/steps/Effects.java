package flowopt.steps;

import flowopt.ktr.Element;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.ktr.Variables;

/**
 * The part of a {@link Declaration} that says what a step does outside the flow, or why it stays.
 */
public abstract class Effects {
  final Surroundings surroundings;
  final StepFacts facts;

  Effects(Step step, Surroundings surroundings) {
    this.surroundings = surroundings;
    facts = new StepFacts(step);
  }

  public Element xml() {
    return facts.step.xml();
  }

  public String name() {
    return facts.step.name();
  }

  public Variables variables() {
    return surroundings.variables();
  }

  /** See {@link Surroundings#database}. */
  public String database() {
    return surroundings.database();
  }

  /** What the step writes differs from run to run. */
  public void isVolatile() {
    facts.isVolatile = true;
  }

  /** The declared facts are right, but nothing may pass this step. */
  public void staysPut(String reason) {
    facts.fixedReason = facts.fixedReason == null ? reason : facts.fixedReason;
  }

  /**
   * The step has no side effect, but nothing else that was declared can be relied on: it stays put,
   * sees all of its input, and its output columns are unknown.
   */
  public void notUnderstood(String reason) {
    if (facts.understood) {
      facts.fixedReason = reason;
      facts.understood = false;
    }
  }

  /**
   * The step changes something outside the flow, logs rows or hands them to a caller, or may do so.
   * It is a target: it stays put, and measuring does not run it. Declare which fields it reads.
   */
  public void hasSideEffects(String reason) {
    facts.effectReason = facts.effectReason == null ? reason : facts.effectReason;
  }

  /** The source does more than give rows, although measuring may run it. */
  public void leavesTrace() {
    facts.leavesTrace = true;
  }

  public void readsFiles() {
    facts.readsFiles = true;
  }

  /** The step may change a file that another step could read whole at the start of the run. */
  public void changesFiles() {
    facts.changesFiles = true;
  }

  /** The step looks rows up in a table. An empty name, as for free SQL, stands for any table. */
  public void readsTable(String table) {
    facts.tablesRead.add(tableKey(table));
  }

  /** The step writes a table. An empty name, as for free SQL, stands for any table. */
  public void writesTable(String table) {
    facts.tablesWritten.add(tableKey(table));
    facts.changesFiles |= table.isEmpty();
    hasSideEffects("it writes to a database");
  }

  /** Connections and schemas can be aliases of each other, so only the bare name counts. */
  private String tableKey(String table) {
    String name = variables().settled(table).orElse("");
    return Names.key(name.substring(name.lastIndexOf('.') + 1).replaceAll("[\"`\\[\\]\\s]", ""));
  }
}
