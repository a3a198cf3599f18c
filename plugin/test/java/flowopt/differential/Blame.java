package flowopt.differential;

import flowopt.differential.Trial.Verdict;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.FlowEditor;
import flowopt.ktr.Step;
import flowopt.rewrite.Move;
import flowopt.rewrite.Plan;
import flowopt.rewrite.tune.Tuning;
import flowopt.rewrite.tune.Tunings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Decides by further runs whether a difference between two plans breaks the promise. */
record Blame(Draft draft, Plan plan, Path original, Path rewritten) {
  private static final int REPEATS = 12;
  private static final int SAMPLE_ROWS = 6;

  /** The rules that may take a spilling sort away or give it other rows. */
  private static final Set<String> REPLACE_SORTS =
      Set.of("RemoveNeedlessSort", "FuseSortWithUnique", "GroupInMemory", "JoinAsLookup");

  Verdict verdict(Result wanted) throws IOException {
    for (int i = 0; i < REPEATS; i++) {
      Result again = Kettle.shared().run(original, original.resolveSibling("again"), Trial.PATIENT);
      if (wanted.differenceOf(again, draft.unordered).isPresent()) {
        return Verdict.ORIGINAL_VARIES;
      }
    }
    if (draft.spills && agreed("roomy", this::withRoom, Integer.MAX_VALUE).isPresent()) {
      return Verdict.SPILLED_TIES;
    }
    return needsProof() && !isProvenBySample() ? Verdict.UNPROVEN : Verdict.FAULT;
  }

  private Step withRoom(Step step) {
    boolean replaced =
        plan.moves().stream()
            .filter(move -> REPLACE_SORTS.contains(move.rule()))
            .flatMap(move -> move.changes().stream())
            .anyMatch(change -> change.what().contains(step.toString()));
    return replaced && step.xml().number("sort_size", 0) == Groups.SPILLING
        ? new Step(step.xml().with("sort_size", Integer.toString(Groups.ROOMY)))
        : step;
  }

  private boolean needsProof() {
    return Tunings.all(1).stream()
        .filter(Tuning::needsProof)
        .map(tuning -> tuning.getClass().getSimpleName())
        .anyMatch(rule -> plan.moves().stream().map(Move::rule).anyMatch(rule::equals));
  }

  private boolean isProvenBySample() throws IOException {
    return agreed("sample", Blame::sampled, SAMPLE_ROWS)
        .filter(result -> result.rows().values().stream().noneMatch(List::isEmpty))
        .isPresent();
  }

  private static Step sampled(Step step) {
    if (step.is("DataGrid")) {
      List<Element> lines = step.xml().all("data/line").stream().limit(SAMPLE_ROWS).toList();
      return new Step(step.xml().update("data", data -> data.withChildren(lines)));
    }
    return step.is("TableInput")
        ? new Step(step.xml().with("limit", Integer.toString(SAMPLE_ROWS)))
        : step;
  }

  /** What both plans write after the same edit and with files cut short, if that is the same. */
  private Optional<Result> agreed(String name, UnaryOperator<Step> edit, int rows)
      throws IOException {
    Path folder = Files.createDirectories(original.resolveSibling(name));
    for (Map.Entry<String, String> file : draft.files.entrySet()) {
      Files.write(folder.resolve(file.getKey()), file.getValue().lines().limit(rows + 1L).toList());
    }
    List<Result> results = new ArrayList<>();
    for (Path file : List.of(original, rewritten)) {
      Flow flow = Flow.read(file);
      FlowEditor editor = flow.edit();
      flow.steps().forEach(step -> editor.put(edit.apply(step)));
      Path edited = Files.write(folder.resolve(file.getFileName()), editor.build().toBytes());
      results.add(
          Kettle.shared().run(edited, folder.resolve("out" + results.size()), Trial.PATIENT));
    }
    return Optional.of(results.get(0))
        .filter(Result::succeeded)
        .filter(first -> first.differenceOf(results.get(1), draft.unordered).isEmpty());
  }
}
