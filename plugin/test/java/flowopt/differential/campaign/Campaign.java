package flowopt.differential.campaign;

import flowopt.differential.campaign.Trial.Verdict;
import flowopt.differential.kettle.Site;
import flowopt.ktr.Flow;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Many trials. The script benchmarks/differential starts it. */
public final class Campaign {
  /** A run mostly waits in Kettle's polling, so many share a core. */
  private static final int AT_ONCE =
      Integer.getInteger("atOnce", 3 * Runtime.getRuntime().availableProcessors());

  /** So many seeds visit every site before later ones start. */
  private static final int ROUND = 500;

  private final List<Trial> trials = new ArrayList<>();
  private final Path folder;
  private final UnaryOperator<Flow> tamper;
  private final Consumer<String> findings;

  /** Only the folders of faults and of originals that vary stay in the given one. */
  Campaign(Path folder, UnaryOperator<Flow> tamper, Consumer<String> findings) {
    this.folder = folder;
    this.tamper = tamper;
    this.findings = findings;
  }

  Tally run(LongStream seeds) throws Exception {
    List<Long> all = seeds.boxed().toList();
    ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE);
    try {
      for (Site site : Site.values()) {
        List<Callable<Trial>> tasks =
            all.stream()
                .filter(seed -> Site.of(seed) == site)
                .<Callable<Trial>>map(seed -> () -> run(seed))
                .toList();
        for (Future<Trial> trial : site.host(() -> pool.invokeAll(tasks))) {
          trials.add(trial.get());
        }
      }
    } finally {
      pool.shutdownNow();
    }
    return new Tally(trials);
  }

  private Trial run(long seed) throws IOException {
    Path own = folder.resolve("seed" + seed);
    delete(own);
    Trial trial;
    try {
      trial = Trial.run(seed, own, tamper);
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      String start = trace.toString().lines().limit(12).collect(Collectors.joining("\n"));
      trial =
          new Trial(
              seed, Verdict.FAULT, "throws " + start, List.of(), List.of(), Acceleration.NONE);
    }
    if (trial.findings().isEmpty()) {
      delete(own);
    } else {
      Files.write(own.resolve("difference.txt"), trial.findings());
      trial.findings().forEach(findings);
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

  /** Takes the folder for failing pairs, the number of flows and the first seed. */
  public static void main(String[] args) throws Exception {
    Path folder = Files.createDirectories(Path.of(args[0]).toAbsolutePath());
    PrintStream out = System.out;
    PrintStream log =
        new PrintStream(folder.resolve("kettle.log").toFile(), StandardCharsets.UTF_8);
    System.setOut(log);
    System.setErr(log);
    Campaign campaign = new Campaign(folder, flow -> flow, out::println);
    long first = Long.parseLong(args[2]);
    long end = first + Integer.parseInt(args[1]);
    Tally tally = new Tally(List.of());
    for (long next = first; next < end; next += ROUND) {
      tally = campaign.run(LongStream.range(next, Math.min(end, next + ROUND)));
      Files.writeString(folder.resolve("report.txt"), tally.report() + "\n");
      Duration used = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
      out.printf(
          "%s flows, %s faults, %s s of CPU%n",
          tally.trials().size(), tally.faults(), used.toSeconds());
    }
    out.println(tally.report());
    System.exit(tally.faults() == 0 ? 0 : 1);
  }
}
