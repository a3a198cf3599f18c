package flowopt.differential;

import flowopt.differential.Trial.Verdict;
import flowopt.ktr.Flow;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Many trials on consecutive seeds. The script benchmarks/differential starts it. */
public final class Campaign {
  /** A run mostly waits in Kettle's polling, so many share a core. */
  private static final int AT_ONCE = 6;

  final List<Trial> trials = new ArrayList<>();

  /** Only the folders of faults and of originals that vary stay in the given one. */
  Campaign(long firstSeed, int count, Path folder, UnaryOperator<Flow> tamper)
      throws InterruptedException, ExecutionException {
    List<Callable<Trial>> tasks = new ArrayList<>();
    LongStream.range(firstSeed, firstSeed + count)
        .forEach(seed -> tasks.add(() -> run(seed, folder.resolve("seed" + seed), tamper)));
    ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE);
    try {
      for (Future<Trial> trial : pool.invokeAll(tasks)) {
        trials.add(trial.get());
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private static Trial run(long seed, Path folder, UnaryOperator<Flow> tamper) throws IOException {
    delete(folder);
    Trial trial = Trial.run(seed, folder, tamper);
    if (trial.verdict() == Verdict.FAULT || trial.verdict() == Verdict.ORIGINAL_VARIES) {
      Files.writeString(folder.resolve("difference.txt"), trial.detail());
    } else {
      delete(folder);
    }
    return trial;
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(Files.createDirectories(folder))) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }

  List<Trial> with(Verdict verdict) {
    return trials.stream().filter(trial -> trial.verdict() == verdict).toList();
  }

  String report() {
    List<String> lines = new ArrayList<>();
    for (Verdict verdict : List.of(Verdict.ORIGINAL_VARIES, Verdict.FAULT)) {
      with(verdict).forEach(t -> lines.add(verdict + " at seed " + t.seed() + ": " + t.detail()));
    }
    List<Trial> same = with(Verdict.SAME);
    lines.add("flows: " + trials.size());
    lines.add("originals that succeeded: " + (trials.size() - with(Verdict.ORIGINAL_FAILS).size()));
    lines.add("left unchanged: " + with(Verdict.UNCHANGED).size());
    lines.add("rewritten, with the same output: " + same.size());
    lines.add("  of which wrote rows: " + same.stream().filter(Trial::wroteRows).count());
    lines.add("originals that vary from run to run: " + with(Verdict.ORIGINAL_VARIES).size());
    lines.add(
        "differing in the ties of a removed or merged sort that spilled: "
            + with(Verdict.SPILLED_TIES).size());
    lines.add("with a tuning that its run on a sample rejects: " + with(Verdict.UNPROVEN).size());
    lines.add("faults: " + with(Verdict.FAULT).size());
    same.stream()
        .flatMap(trial -> trial.moves().stream())
        .collect(Collectors.groupingBy(rule -> rule, TreeMap::new, Collectors.counting()))
        .forEach((rule, count) -> lines.add("moves by " + rule + ": " + count));
    return String.join("\n", lines);
  }

  /** Takes the folder for failing pairs, the number of flows and the first seed. */
  public static void main(String[] args)
      throws IOException, InterruptedException, ExecutionException {
    Path folder = Path.of(args[0]).toAbsolutePath();
    Files.createDirectories(folder);
    System.setErr(new PrintStream(folder.resolve("kettle.log").toFile(), StandardCharsets.UTF_8));
    Campaign campaign =
        new Campaign(Long.parseLong(args[2]), Integer.parseInt(args[1]), folder, flow -> flow);
    System.out.println(campaign.report());
    boolean clean = campaign.with(Verdict.FAULT).isEmpty();
    if (!clean) {
      System.out.println("The failing pairs are in " + folder);
    }
    System.exit(clean ? 0 : 1);
  }
}
