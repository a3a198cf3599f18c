package flowopt.bench.planning;

import flowopt.BadInputException;
import flowopt.analysis.Analysis;
import flowopt.analysis.Chain;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.profile.engine.ChildEngine;
import flowopt.profile.engine.Engine;
import flowopt.profile.engine.Pdi;
import flowopt.profile.run.RunRequest;
import flowopt.rewrite.move.Pieces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Plans real files from estimates, checks what must always hold, and counts why filters stop. */
public final class CorpusAudit {
  private static final int REASONS_SHOWN = Integer.getInteger("reasons", 15);

  private final Map<String, Integer> counts = new TreeMap<>();
  private final Map<String, Integer> stops = new TreeMap<>();
  private final Map<String, Path> examples = new TreeMap<>();
  private final List<String> faults = new ArrayList<>();
  private final Optional<Engine> engine = Pdi.locate(null).map(ChildEngine::new);

  private CorpusAudit() {}

  public static void main(String[] args) throws IOException {
    CorpusAudit audit = new CorpusAudit();
    try (Stream<Path> files = Files.walk(Path.of(args[0]))) {
      for (Path file :
          files
              .filter(f -> f.toString().toLowerCase(Locale.ROOT).endsWith(".ktr"))
              .sorted()
              .toList()) {
        audit.examine(file);
      }
    } finally {
      audit.engine.ifPresent(Engine::close);
    }
    audit.print();
    System.exit(audit.faults.isEmpty() ? 0 : 1);
  }

  private void examine(Path file) throws IOException {
    count("files");
    try {
      Outcome outcome = plan(Flow.read(file));
      byte[] result = outcome.best().flow().toBytes();
      noteStops(outcome, file);
      if (!new Explanation(outcome).offers().isEmpty()) {
        count("would gain more from one assertion");
      }
      if (!outcome.changesFlow()) {
        require(
            Arrays.equals(result, Files.readAllBytes(file)), file, "unchanged, but other bytes");
        return;
      }
      count("gain");
      if (outcome.workRatio() >= 1.2) {
        count("gain 1.2 times or more");
      }
      require(!plan(Flow.parse(file.toString(), result)).changesFlow(), file, "changes again");
      if (engine.isPresent()) {
        String loaded = load(result, file);
        require(
            loaded.equals(load(Files.readAllBytes(file), file)),
            file,
            "loads otherwise: " + loaded);
        count("result " + loaded);
      }
    } catch (BadInputException e) {
      count("refused as bad input");
    } catch (RuntimeException | StackOverflowError e) {
      faults.add(file + ": " + e + " at " + e.getStackTrace()[0]);
    }
  }

  private static Outcome plan(Flow flow) {
    return Optimization.of(Analysis.of(flow)).plan();
  }

  private String load(byte[] ktr, Path file) {
    RunRequest request = new RunRequest(RunRequest.Mode.LOAD, ktr, file.toString());
    var failure = engine.orElseThrow().run(request, Duration.ofMinutes(2), activity -> {}).failure;
    return failure == null
        ? "loads in Kettle"
        : "loads as its original does, with " + failure.kind();
  }

  /** For each filter of the best plan, what keeps it behind the step before it. Once a file. */
  private void noteStops(Outcome outcome, Path file) {
    Analysis analysis = outcome.best().analysis();
    Set<String> reasons = new HashSet<>();
    for (Step step : analysis.steps()) {
      if (!(step.is("FilterRows") || step.is("JavaFilter") || step.is("SwitchCase"))
          || analysis.mainInputs(step).isEmpty()) {
        continue;
      }
      Optional<Chain> chain = analysis.chainOf(step);
      int index = chain.map(c -> c.steps().indexOf(step)).orElse(-1);
      Step before = analysis.mainInputs(step).get(0).from();
      if (index < 0) {
        reasons.add("it stays put: " + analysis.placement().hold(step).orElseThrow());
      } else if (index > 0) {
        new Pieces(outcome.best(), chain.get(), Pieces.Cut.STEPS)
            .hold(index - 1, index)
            .ifPresent(hold -> reasons.add(hold.reason()));
      } else {
        analysis
            .placement()
            .hold(before)
            .ifPresent(hold -> reasons.add("it follows a step that stays put: " + hold));
      }
    }
    new Explanation(outcome)
        .refusals()
        .forEach(refusal -> reasons.add("cannot " + refusal.wish() + ": " + refusal.hold()));
    for (String reason :
        reasons.stream()
            .map(r -> r.replaceAll("(?<!type )(?<!\\w)'[^']*'", "X").replaceAll("\\d[\\d,]*", "N"))
            .distinct()
            .toList()) {
      stops.merge(reason, 1, Integer::sum);
      examples.putIfAbsent(reason, file);
    }
  }

  private void count(String what) {
    counts.merge(what, 1, Integer::sum);
  }

  private void require(boolean holds, Path file, String fault) {
    if (!holds) {
      faults.add(file + ": " + fault);
    }
  }

  private void print() {
    counts.forEach((what, count) -> System.out.printf("%6d %s%n", count, what));
    System.out.println("\nFiles in which a step goes no further because:");
    stops.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .limit(REASONS_SHOWN)
        .forEach(
            e ->
                System.out.printf(
                    "%6d %s (%s)%n",
                    e.getValue(), e.getKey(), examples.get(e.getKey()).getFileName()));
    System.out.println("\n" + faults.size() + " faults");
    faults.forEach(System.out::println);
  }
}
