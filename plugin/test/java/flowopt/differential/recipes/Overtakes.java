package flowopt.differential.recipes;

import flowopt.differential.draft.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A filter on what a step adds. The step gains by moving ahead of those before it, which handle the
 * field that it reads. Steps that are drawn one by one seldom tempt the planner so. Or nothing uses
 * what it adds.
 */
final class Overtakes {
  static final List<Recipe> RECIPES =
      List.of(new Recipe(40, Overtakes::tempt), new Recipe(20, pipe -> pipe.forget(add(pipe))));

  private static final List<Consumer<Pipe>> OBSTACLES =
      List.of(
          Reshapes::select,
          Reshapes::select,
          Reshapes::select,
          Reshapes::changeMetadata,
          Groups::sort,
          Groups::sort,
          Groups::aggregate,
          Groups::aggregate,
          Groups::countPerKey,
          Groups::any,
          Filters::any,
          Filters::any,
          Recipe::applyAny);

  private static final List<Consumer<Pipe>> ADDERS =
      List.of(
          Lookups::inOtherSource,
          Lookups::inOtherSource,
          Lookups::inOtherSource,
          Lookups::inOtherSource,
          Lookups::inOtherSource,
          Database::lookup,
          Computations::checkSum,
          Computations::checkSum,
          Computations::checkSum,
          Computations::calculator,
          TextSteps::concat,
          pipe -> pipe.dice.pick(TextSteps.RECIPES).action().accept(pipe),
          pipe -> pipe.dice.pick(Code.RECIPES).action().accept(pipe));

  private Overtakes() {}

  static void tempt(Pipe pipe) {
    Field outer = pipe.focus;
    pipe.focus = pipe.fields.contains(outer) ? outer : pipe.any();
    for (int count = pipe.dice.oneOf(1, 1, 2); count > 0; count--) {
      pipe.dice.pick(OBSTACLES).accept(pipe);
    }
    // A grouping puts its key first.
    pipe.focus = pipe.fields.contains(pipe.focus) ? pipe.focus : pipe.fields.get(0);
    List<Field> added = add(pipe);
    if (!added.isEmpty()) {
      Filters.on(pipe, List.of(pipe.dice.oneOf(added.get(0), pipe.dice.pick(added))));
      pipe.forget(pipe.dice.percent(15) ? added : List.of());
    }
    pipe.focus = outer;
  }

  private static List<Field> add(Pipe pipe) {
    List<Field> before = List.copyOf(pipe.fields);
    pipe.dice.pick(ADDERS).accept(pipe);
    List<Field> added = new ArrayList<>(pipe.fields);
    added.removeAll(before);
    return added;
  }
}
