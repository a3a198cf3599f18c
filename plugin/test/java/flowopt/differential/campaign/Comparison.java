package flowopt.differential.campaign;

import flowopt.differential.campaign.Trial.Verdict;
import flowopt.differential.draft.DataSet;
import flowopt.differential.draft.Draft;
import flowopt.differential.kettle.Result;
import flowopt.differential.recipes.Groups;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;

/**
 * What both plans of a flow did on one data set.
 *
 * @param detail the difference, or why the original failed
 */
record Comparison(DataSet set, Verdict verdict, String detail, boolean wroteRows, boolean spilled) {
  static Comparison of(Draft draft, Runs runs, DataSet set) throws IOException {
    Result wanted = runs.original(set);
    if (!wanted.succeeded()) {
      return new Comparison(set, Verdict.ORIGINAL_FAILS, wanted.failure(), false, false);
    }
    Result got = runs.run(Runs.REWRITTEN, set);
    Optional<String> difference = wanted.differenceOf(got, draft.unordered);
    return new Comparison(
        set,
        difference.isEmpty() ? Verdict.SAME : blame(draft, runs, set, got),
        difference
            .map(text -> wanted.differenceBeyondTies(got).orElse("order or rounding in " + text))
            .orElse(""),
        wanted.wroteRows(),
        wanted.trace().spilled());
  }

  /** Decides by further runs whether a difference breaks the promise. */
  private static Verdict blame(Draft draft, Runs runs, DataSet set, Result got) throws IOException {
    Result wanted = runs.original(set);
    // On the data that it was given, the planner must not make a sort spill.
    boolean spilled = wanted.trace().spilled() || (got.trace().spilled() && set != DataSet.TODAY);
    // If no difference is left once no sort spills, only ties can have changed the order.
    if (spilled
        && wanted.differenceBeyondTies(got).isEmpty()
        && withRoom(runs, Runs.ORIGINAL, set)
            .differenceOf(withRoom(runs, Runs.REWRITTEN, set), draft.unordered)
            .isEmpty()) {
      return Verdict.SPILLED_TIES;
    }
    return runs.varies(set, again -> wanted.differenceOf(again, draft.unordered))
        ? Verdict.ORIGINAL_VARIES
        : Verdict.FAULT;
  }

  private static Result withRoom(Runs runs, String plan, DataSet set) throws IOException {
    String xml = Files.readString(runs.file(plan));
    Files.writeString(
        runs.file(plan + "-roomy"),
        xml.replaceAll("<sort_size>\\d+", "<sort_size>" + Groups.ROOMY));
    return runs.run(plan + "-roomy", set);
  }
}
