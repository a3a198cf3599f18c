package flowopt.differential.recipes;

import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One way to lengthen a pipe. It may do nothing if the pipe lacks the fields that it needs. */
record Recipe(int weight, Consumer<Pipe> action) {
  /** Apart from the record, since the families make records while they load. */
  private static final class Deck {
    /** A new family of shapes is one more list here. */
    static final List<Recipe> ALL =
        Stream.of(
                Filters.RECIPES,
                Computations.RECIPES,
                TextSteps.RECIPES,
                Code.RECIPES,
                Dates.RECIPES,
                Reshapes.RECIPES,
                Groups.RECIPES,
                Lookups.RECIPES,
                Database.RECIPES,
                Loads.RECIPES,
                Overtakes.RECIPES,
                Branches.RECIPES,
                Joins.RECIPES)
            .flatMap(List::stream)
            .flatMap(recipe -> Collections.nCopies(recipe.weight, recipe).stream())
            .toList();
  }

  static void applyAny(Pipe pipe) {
    pipe.dice.pick(Deck.ALL).action.accept(pipe);
  }
}
