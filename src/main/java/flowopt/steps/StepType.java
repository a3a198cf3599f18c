package flowopt.steps;

/**
 * Says what a step of one type does, from its settings and the columns that reach it. A declaration
 * that says nothing describes a Dummy. It must hold on Kettle 8.1 and 9.5, for every input.
 */
@FunctionalInterface
public interface StepType {
  void declare(Declaration step);
}
