package flowopt.analysis;

import flowopt.ktr.Flow;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import flowopt.ktr.Variables;
import flowopt.steps.field.Column;
import flowopt.steps.field.Shape;
import flowopt.steps.field.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What is known about a flow beyond its steps and hops. Immutable. */
public final class Knowledge {
  private final Marks marks;
  private final Variables variables;
  private final Map<String, List<Column>> observed;
  private final Map<String, String> namedOutside;

  private Knowledge(
      Marks marks,
      Variables variables,
      Map<String, List<Column>> observed,
      Map<String, String> namedOutside) {
    this.marks = marks;
    this.variables = variables;
    this.observed = observed;
    this.namedOutside = namedOutside;
  }

  /** The marks stored in the flow, and the parameter values that the user gave. */
  public static Knowledge of(Flow flow, Map<String, String> parameters) {
    return new Knowledge(
        StoredMarks.read(flow),
        new Variables(flow, parameters),
        Collections.emptyMap(),
        Collections.emptyMap());
  }

  public Knowledge withMarks(Marks replacement) {
    return new Knowledge(replacement, variables, observed, namedOutside);
  }

  /**
   * Adds the settings of the kettle.properties in force. They settle nothing, since the server's
   * may differ: they fill variables in estimates, and can only make the analysis more careful.
   */
  public Knowledge withKettleProperties(Map<String, String> properties) {
    return new Knowledge(marks, variables.expecting(properties), observed, namedOutside);
  }

  /** As if nothing were known of these variables. */
  public Knowledge unsettling(Collection<String> names) {
    return new Knowledge(marks, variables.unsettling(names), observed, namedOutside);
  }

  /** Adds the steps that the transformations around the flow's file inject or read. */
  public Knowledge withCallersOf(Path file) {
    return new Knowledge(marks, variables, observed, Callers.stepsNamedIn(file));
  }

  /** Adds the output columns that a run saw, by step name. Only names and shapes count. */
  public Knowledge withObserved(Map<String, List<Column>> columnsByStep) {
    Map<String, List<Column>> all = new HashMap<>(observed);
    columnsByStep.forEach(
        (step, columns) -> {
          List<Column> own = new ArrayList<>();
          for (Column column : columns) {
            Shape shape = column.shape();
            own.add(new Column(column.name(), shape, new Value(step, column.name())));
          }
          all.put(Names.key(step), own);
        });
    return new Knowledge(marks, variables, all, namedOutside);
  }

  public Marks marks() {
    return marks;
  }

  public Variables variables() {
    return variables;
  }

  Optional<List<Column>> observed(Step step) {
    return Optional.ofNullable(observed.get(step.key()));
  }

  /** The file of a transformation that injects the step's settings or rows, or reads its rows. */
  Optional<String> callerNaming(Step step) {
    return Optional.ofNullable(namedOutside.get(step.key()));
  }
}
