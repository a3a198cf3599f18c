package flowopt.differential.campaign;

import flowopt.differential.Dice;
import flowopt.differential.draft.DataSet;
import flowopt.differential.draft.Draft;
import flowopt.differential.recipes.RandomFlows;
import flowopt.ktr.Flow;
import flowopt.profile.run.SeenColumn;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * One generated flow, optimized for today's data, with both plans run on Kettle on several sets.
 *
 * @param detail the difference, or why the original failed
 * @param moves the kind of each move that was made
 */
record Trial(
    long seed,
    Verdict verdict,
    String detail,
    List<String> moves,
    List<Comparison> comparisons,
    Acceleration acceleration) {
  /** A trial has the last one that any of its data sets got. */
  enum Verdict {
    UNCHANGED("left unchanged"),
    ORIGINAL_FAILS("rewritten, but the original fails on each data set"),
    SAME("rewritten, with the same output"),
    SPILLED_TIES("with the same rows, in another order of ties once a sort spills"),
    /** The original disagrees with itself, so the generator let a race in. */
    ORIGINAL_VARIES("whose original varies from run to run"),
    FAULT("with a fault");

    final String label;

    Verdict(String label) {
      this.label = label;
    }
  }

  private static final String SECOND_SETS =
      "SPARSE SPARSE SPARSE SPARSE SWAPPED SWAPPED EMPTY TODAY";

  /** Call it at the seed's site. Leaves both plans, their inputs and outputs in the folder. */
  static Trial run(long seed, Path folder, UnaryOperator<Flow> tamper) throws IOException {
    Draft draft = RandomFlows.generate(seed);
    Dice dice = new Dice(~seed);
    Runs runs = new Runs(draft, folder);
    Path original = Files.writeString(runs.file(Runs.ORIGINAL), draft.xml());
    Map<String, List<SeenColumn>> columns =
        draft.hasUnlistedColumns() ? runs.original(DataSet.TODAY).trace().columns() : Map.of();
    List<DataSet> sets = drawSets(dice);
    Acceleration acceleration = Acceleration.of(draft, runs, sets, new Dice(dice.seed()));
    Plan plan = RandomPlans.of(draft, Flow.read(original), columns, dice);
    byte[] bytes = tamper.apply(plan.flow()).toBytes();
    if (Arrays.equals(bytes, Files.readAllBytes(original))) {
      return new Trial(seed, Verdict.UNCHANGED, "", List.of(), List.of(), acceleration);
    }
    Files.write(runs.file(Runs.REWRITTEN), bytes);
    List<Comparison> comparisons = new ArrayList<>();
    for (DataSet set : sets) {
      if (comparisons.stream().noneMatch(earlier -> earlier.verdict() == Verdict.FAULT)) {
        comparisons.add(Comparison.of(draft, runs, set));
      }
    }
    Comparison worst = comparisons.stream().max(Comparator.comparing(Comparison::verdict)).get();
    return new Trial(
        seed,
        worst.verdict(),
        runs.describe(worst.set()) + "\n" + worst.detail() + story(plan),
        plan.moves().stream().map(Move::rule).toList(),
        comparisons,
        acceleration);
  }

  /** Runs take most of the time, and two data sets show most faults. */
  private static List<DataSet> drawSets(Dice dice) {
    return List.of(DataSet.LARGE, DataSet.valueOf(dice.word(SECOND_SETS)));
  }

  private static String story(Plan plan) {
    return plan.moves().stream()
        .flatMap(move -> move.changes().stream().map(change -> move.rule() + ": " + change.what()))
        .collect(Collectors.joining("\n  * ", "\n  * ", ""));
  }

  /** What a person should read: each fault, and each difference that a race has hidden. */
  List<String> findings() {
    List<String> findings = new ArrayList<>();
    if (verdict == Verdict.FAULT || verdict == Verdict.ORIGINAL_VARIES) {
      findings.add("Planner: %s at seed %s, %s".formatted(verdict, seed, detail));
    }
    if (!acceleration.detail().isEmpty()) {
      findings.add(
          "Accelerator: %s at seed %s, %s"
              .formatted(acceleration.verdict(), seed, acceleration.detail()));
    }
    return findings;
  }
}
