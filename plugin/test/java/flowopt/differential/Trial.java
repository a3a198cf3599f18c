package flowopt.differential;

import flowopt.ktr.Flow;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * One generated flow, optimized, with both plans run on Kettle.
 *
 * @param detail the fault, or why the original failed
 * @param moves the kind of each move that was made
 */
record Trial(long seed, Verdict verdict, String detail, List<String> moves, boolean wroteRows) {
  enum Verdict {
    ORIGINAL_FAILS,
    UNCHANGED,
    SAME,
    /** The original disagrees with itself, so the generator let a race in. */
    ORIGINAL_VARIES,
    /**
     * The plans differ only through the ties of a sort that spills, which the promise leaves open.
     */
    SPILLED_TIES,
    /** A tuning that is kept only after a run on a sample, and that such a run would not prove. */
    UNPROVEN,
    FAULT
  }

  /** Many originals hang by design, and taking a slow one for such costs only that flow. */
  static final Duration BRIEF = Duration.ofMillis(600);

  static final Duration PATIENT = Duration.ofSeconds(4);

  /** Leaves both plans, their inputs and their outputs in the folder. */
  static Trial run(long seed, Path folder, UnaryOperator<Flow> tamper) throws IOException {
    Draft draft = Draft.generate(seed);
    Files.createDirectories(folder);
    for (Map.Entry<String, String> file : draft.files.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    Path original = Files.writeString(folder.resolve("original.ktr"), draft.xml());
    Result wanted = Kettle.shared().run(original, folder.resolve("original"), BRIEF);
    if (!wanted.succeeded()) {
      return new Trial(seed, Verdict.ORIGINAL_FAILS, wanted.failure(), List.of(), false);
    }
    Plan plan;
    try {
      plan = RandomPlans.of(draft, Flow.read(original), wanted.columns(), new Dice(~seed));
    } catch (RuntimeException e) {
      return new Trial(seed, Verdict.FAULT, "planning throws " + e, List.of(), false);
    }
    byte[] bytes = tamper.apply(plan.flow()).toBytes();
    if (Arrays.equals(bytes, Files.readAllBytes(original))) {
      return new Trial(seed, Verdict.UNCHANGED, "", List.of(), wanted.wroteRows());
    }
    Path rewritten = Files.write(folder.resolve("rewritten.ktr"), bytes);
    Result got = Kettle.shared().run(rewritten, folder.resolve("rewritten"), PATIENT);
    Optional<String> difference = wanted.differenceOf(got, draft.unordered);
    Verdict verdict =
        difference.isEmpty()
            ? Verdict.SAME
            : new Blame(draft, plan, original, rewritten).verdict(wanted);
    String story =
        plan.moves().stream()
            .flatMap(move -> move.changes().stream())
            .map(change -> "\n  * " + change.what())
            .collect(Collectors.joining());
    return new Trial(
        seed,
        verdict,
        difference.map(text -> text + story).orElse(""),
        plan.moves().stream().map(Move::rule).toList(),
        wanted.wroteRows());
  }
}
