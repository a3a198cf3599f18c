package flowopt.advice.settings;

import flowopt.ktr.Flow;
import flowopt.ktr.Hop;
import flowopt.ktr.Names;
import flowopt.ktr.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The settings of Join rows. */
public final class CartesianJoins {
  private CartesianJoins() {}

  /**
   * The input that it stores whole before it reads any other: the second, once the main one is
   * first.
   */
  public static Optional<Hop> inputReadFirst(Flow flow, Step step) {
    List<Hop> inputs = new ArrayList<>(flow.inputs(step));
    if (!step.is("JoinRows") || inputs.size() < 2) {
      return Optional.empty();
    }
    boolean mainIsSecond = inputs.get(1).from().key().equals(Names.key(step.xml().text("main")));
    return Optional.of(inputs.get(mainIsSecond ? 0 : 1));
  }
}
