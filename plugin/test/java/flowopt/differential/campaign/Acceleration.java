package flowopt.differential.campaign;

import flowopt.differential.Dice;
import flowopt.differential.draft.DataSet;
import flowopt.differential.draft.Draft;
import flowopt.differential.kettle.Result;
import flowopt.differential.kettle.Setup.Mode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The original of one flow under FLOWOPT_MODE=auto, against off. No order of ties is excused.
 *
 * @param notes what the accelerator has logged
 */
record Acceleration(Verdict verdict, String detail, List<String> notes) {
  enum Verdict {
    STOCK_FAILS("not compared, since stock Kettle fails"),
    AS_STOCK("the same, with every step as stock"),
    FAST("the same, with a step on a fast path"),
    STOCK_VARIES("whose stock run varies"),
    FAULT("with a fault");

    final String label;

    Verdict(String label) {
      this.label = label;
    }
  }

  static final Acceleration NONE = new Acceleration(Verdict.STOCK_FAILS, "", List.of());

  /** On the first of the data sets on which stock Kettle succeeds. */
  static Acceleration of(Draft draft, Runs runs, List<DataSet> sets, Dice dice) {
    for (DataSet set : sets) {
      if (runs.original(set).succeeded()) {
        return of(draft, runs, set, dice.percent(30) ? Mode.AUTO : Mode.AUTO_UNWATCHED);
      }
    }
    return NONE;
  }

  private static Acceleration of(Draft draft, Runs runs, DataSet set, Mode mode) {
    Result got = runs.accelerated(set, mode);
    List<String> notes = got.trace().notes();
    Function<Result, Optional<String>> difference =
        other -> runs.original(set).strictDifferenceOf(other, draft.unordered);
    Optional<String> found = difference.apply(got);
    if (found.isEmpty()) {
      boolean fast = notes.stream().anyMatch(Acceleration::tellsOfFastPath);
      return new Acceleration(fast ? Verdict.FAST : Verdict.AS_STOCK, "", notes);
    }
    return new Acceleration(
        runs.varies(set, difference) ? Verdict.STOCK_VARIES : Verdict.FAULT,
        "%s, mode %s%n%s%n  * %s"
            .formatted(runs.describe(set), mode, found.get(), String.join("\n  * ", notes)),
        notes);
  }

  /** The type of each step that took a fast path. A generated step is named after its type. */
  List<String> fastTypes() {
    return notes.stream()
        .filter(Acceleration::tellsOfFastPath)
        .map(note -> note.split(" ")[0])
        .toList();
  }

  private static boolean tellsOfFastPath(String note) {
    return note.contains(" - Accelerated ");
  }
}
