package flowopt.steps;

/**
 * Says what a step of one type does, from its settings and the columns that reach it. It must hold
 * on Kettle 8.1 and 9.5, for every input and under any kettle.properties.
 *
 * <p>What a declaration does not rule out is assumed: the step notices every {@link Aspect} of the
 * fields that it uses, depends on the order of its rows, may copy or store them, and may fail if it
 * gets no rows or no lookup rows.
 */
@FunctionalInterface
public interface StepType {
  void declare(Declaration step);
}
