package flowopt.differential.recipes;

import flowopt.differential.draft.Draft;

/** Makes the flow of a seed. */
public final class RandomFlows {
  private RandomFlows() {}

  public static Draft generate(long seed) {
    Draft draft = new Draft(seed);
    Pipe pipe = Joins.start(draft);
    // Long flows have more that meets, and short ones less that stands in a rule's way.
    pipe.grow(draft.dice.oneOf(0, 0, 1, 1, 2, 3, 4));
    if (draft.dice.percent(60)) {
      Filters.any(pipe);
    }
    pipe.grow(draft.dice.oneOf(0, 0, 1));
    Targets.end(pipe);
    Onlookers.addTo(draft);
    draft.finish(Database.connection(draft.dice.percent(33)));
    return draft;
  }
}
