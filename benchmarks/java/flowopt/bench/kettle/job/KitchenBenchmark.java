package flowopt.bench.kettle.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import flowopt.RunFailedException;
import flowopt.bench.Rounds;
import flowopt.bench.kettle.Pan;
import flowopt.ktr.Flow;
import flowopt.plugin.Disk;
import flowopt.plugin.Processes;
import flowopt.plugin.kitchen.Carte;
import flowopt.plugin.kitchen.Site;
import flowopt.testing.Jobs;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What FLOWOPT_MODE gains and costs, under real kitchen.sh and carte.sh. */
@Command(name = "benchmarks/kitchen", mixinStandardHelpOptions = true)
public final class KitchenBenchmark implements Callable<Integer> {
  private static final int CALLS = 1_000;

  /** In /proc/self/stat, after the name: the children's user time, and next their system time. */
  private static final int CHILD_USER = 13;

  private static final String STOCK = "stock";
  private static final Path SAMPLES = Path.of("sample-transformations").toAbsolutePath();
  private static final Path FLOW = SAMPLES.resolve("twitter-sentiment.ktr");
  private static final Path JOB = SAMPLES.resolve("twitter-nightly.kjb");

  private enum Part {
    PREPARE,
    GAIN,
    COST,
    CALLS,
    CARTE,
    DRIFT,
    HOOK,
    CLUSTER
  }

  /** Seconds by Kitchen's clock from the job's start to its end, and of all threads' CPU time. */
  private record Timing(double job, double cpu) {}

  @Parameters(
      description = "Of ${COMPLETION-CANDIDATES}; most need PREPARE. Default: all but CLUSTER.")
  private List<Part> parts = new ArrayList<>();

  @Option(names = "--rows", description = "Tweets to prepare. Default: ${DEFAULT-VALUE}.")
  private long rows = 1_000_000;

  @Option(names = "--rounds", description = "Default: ${DEFAULT-VALUE}.")
  private int rounds = 5;

  private final Path work = Path.of("target/benchmarks/kitchen").toAbsolutePath();
  private final Path data = work.resolve("data");
  private final Path output = work.resolve("output");
  private final Path log = work.resolve("last.log");
  private final Path offline = work.resolve("offline").resolve(FLOW.getFileName());
  private final Path afterFirstRun = work.resolve("store-after-first-run");
  private final Site stock = new Site(work.resolve(STOCK));
  private final Site site = new Site(work.resolve("plugin"));
  private final Map<Path, String> reportByData = new HashMap<>();

  public static void main(String[] args) {
    CommandLine line = new CommandLine(new KitchenBenchmark());
    System.exit(line.setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    if (rows < 1 || rounds < 1) {
      throw new RunFailedException("--rows and --rounds start at 1");
    }
    Disk.deleteIfExists(site.home());
    Site.withPlugin(site.home());
    Site.stock(stock.home());
    for (Part part : parts.isEmpty() ? EnumSet.range(Part.PREPARE, Part.HOOK) : parts) {
      switch (part) {
        case PREPARE -> prepare();
        case GAIN -> gain();
        case COST -> compare("Twitter job", mode -> twitter(mode, JOB, data), "record");
        case CALLS -> calls();
        case CARTE -> carte();
        case DRIFT -> drift();
        case CLUSTER -> new ClusterCheck(work.resolve("cluster")).run();
        default -> new HookBenchmark(work.resolve("hook"), stock, site).run(rounds, JOB, data);
      }
    }
    return 0;
  }

  /** The data, the plan of the command line, and the store as one run of auto leaves it. */
  private void prepare() throws Exception {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Processes.run(log, java, SAMPLES.resolve("GenerateData.java"), "twitter", rows, data);
    Files.createDirectories(offline.getParent());
    Files.write(offline.resolveSibling(JOB.getFileName()), Files.readAllBytes(JOB));
    List<String> command =
        List.of("-cp", System.getProperty("java.class.path"), "flowopt.cli.Main");
    List<String> options = List.of("--reorder-only", "--param", "DATA_DIR=" + data);
    Processes.run(log, java, command, "optimize", FLOW, options, "-o", offline);
    Disk.deleteIfExists(site.store());
    twitter("auto", JOB, data);
    copy(site.store(), afterFirstRun);
  }

  private void gain() throws Exception {
    Path offlineJob = offline.resolveSibling(JOB.getFileName());
    Rounds<Timing> results =
        compare(
            "Twitter job, second run",
            name -> {
              copy(afterFirstRun, site.store());
              return name.equals("offline")
                  ? twitter(STOCK, offlineJob, data)
                  : twitter(name, JOB, data);
            },
            "offline",
            "auto");
    printShareOfGain(results);
  }

  private void calls() throws Exception {
    Path folder = Files.createDirectories(work.resolve("calls"));
    Path in = Files.writeString(folder.resolve("in.csv"), "id\n1\n2\n3\n4\n5\n");
    Flow small =
        Sketch.flow(
            "in > twice > keep > out",
            Steps.with(Steps.csv("in", "id:Integer"), "filename=" + in),
            Steps.calc("twice", "twice", "ADD", "id", "id"),
            Steps.filter("keep", "id > 2"),
            Steps.with(Steps.file("out", ""), "file/name=" + folder.resolve("out")));
    Path ktr = Files.write(folder.resolve("small.ktr"), small.toBytes());
    Path job = Jobs.write(folder.resolve("calls.kjb"), Jobs.repeat(ktr, CALLS));
    compare(CALLS + " calls of four steps on five rows", mode -> kitchen(mode, job), "off", "auto");
  }

  /** One server, warmed by a run of each variant, of which auto's is the one that it plans from. */
  private void carte() throws Exception {
    Disk.deleteIfExists(site.store());
    try (Carte carte = new Carte(site)) {
      Rounds.Run<Timing> run =
          name -> {
            long start = System.nanoTime();
            double cpu = carte.cpuSeconds();
            carte.execute(
                name.equals("offline") ? offline : FLOW,
                "DATA_DIR=" + data,
                "OUTPUT_DIR=" + output,
                "FLOWOPT_MODE=" + (List.of("auto", "record").contains(name) ? name : "off"));
            Timing timing = new Timing((System.nanoTime() - start) / 1e9, carte.cpuSeconds() - cpu);
            checkReport(data);
            return timing;
          };
      run.of("auto");
      run.of("offline");
      printShareOfGain(compare("Twitter flow on Carte", run, "record", "offline", "auto"));
    }
  }

  /** At first only 'Filter products' drops rows. On the usual data the other two drop most. */
  private void drift() throws Exception {
    Path changed = work.resolve("changed");
    copy(data, changed);
    edit(changed.resolve("campaigns.csv"), ",(South|East|West)\\b", ",North");
    edit(changed.resolve("tweets.csv"), ",2024-\\d\\d-\\d", ",2024-08-1");
    edit(changed.resolve("products.csv"), "(?m)(?<=\\d),(?!phone)\\w+$", ",accessory");
    Disk.deleteIfExists(site.store());
    twitter(STOCK, JOB, changed);
    twitter(STOCK, JOB, data);
    for (Path input : List.of(changed, changed, data, data)) {
      double seconds = twitter("auto", JOB, input).job;
      System.out.printf(Locale.ROOT, "%nauto on %s, %.1f s:%n", input.getFileName(), seconds);
      Files.readAllLines(log, ISO_8859_1).stream()
          .filter(line -> line.contains("flowopt: "))
          .forEach(line -> System.out.println(line.replaceFirst(".*?flowopt: ", "  ")));
    }
  }

  private Timing twitter(String mode, Path job, Path input) throws Exception {
    Timing timing = kitchen(mode, job, "-param:DATA_DIR=" + input, "-param:OUTPUT_DIR=" + output);
    checkReport(input);
    return timing;
  }

  private void checkReport(Path input) throws IOException {
    Path report = output.resolve("twitter-report.txt");
    String digest = Disk.sha256(report);
    if (!reportByData.computeIfAbsent(input, first -> digest).equals(digest)) {
      throw new RunFailedException(report + ": differs from the first report on " + input);
    }
    Files.delete(report);
  }

  private Timing kitchen(String mode, Path job, String... options) throws Exception {
    double cpu = cpuOfEndedChildren();
    List<String> script = mode.equals(STOCK) ? stock.kitchen("off") : site.kitchen(mode);
    Processes.run(log, script, "-file=" + job, "-level=Basic", List.of(options));
    return new Timing(Pan.engineSeconds(log), cpuOfEndedChildren() - cpu);
  }

  /** Linux counts it in hundredths of a second; elsewhere it is not a number. */
  private static double cpuOfEndedChildren() throws IOException {
    Path stat = Path.of("/proc/self/stat");
    if (!Files.exists(stat)) {
      return Double.NaN;
    }
    String[] fields = Files.readString(stat).replaceFirst(".*\\) ", "").split(" ");
    return (Long.parseLong(fields[CHILD_USER]) + Long.parseLong(fields[CHILD_USER + 1])) / 100.0;
  }

  private Rounds<Timing> compare(String title, Rounds.Run<Timing> run, String... variants)
      throws Exception {
    List<String> names = Stream.concat(Stream.of(STOCK), Stream.of(variants)).toList();
    Rounds<Timing> results =
        Rounds.interleave(
            names,
            rounds,
            name -> {
              Timing timing = run.of(name);
              System.err.println(name + ": " + timing);
              return timing;
            });
    System.out.printf(
        "%n| %s, %d rounds | Job, s | Job / stock | CPU / stock |%n|---|--:|--:|--:|%n",
        title, rounds);
    for (String name : names) {
      System.out.printf(
          "| %s | %s | %s | %s |%n",
          name,
          results.spread(name, Timing::job).format("%.2f"),
          results.ratio(name, STOCK, Timing::job).format("%.3f"),
          results.ratio(name, STOCK, Timing::cpu).format("%.3f"));
    }
    return results;
  }

  private static void printShareOfGain(Rounds<Timing> results) {
    ToDoubleFunction<Timing> seconds = Timing::job;
    double auto = 1 - results.ratio("auto", STOCK, seconds).median();
    double best = 1 - results.ratio("offline", STOCK, seconds).median();
    System.out.printf(
        Locale.ROOT,
        "%nauto / offline: %s. In the median, auto saves %.0f%% of the time that offline saves.%n",
        results.ratio("auto", "offline", seconds).format("%.3f"),
        100 * auto / best);
  }

  private static void edit(Path file, String pattern, String replacement) throws IOException {
    Files.writeString(file, Files.readString(file).replaceAll(pattern, replacement));
  }

  private static void copy(Path from, Path to) throws IOException {
    Disk.deleteIfExists(to);
    Files.createDirectories(to);
    try (Stream<Path> files = Files.list(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.copy(file, to.resolve(file.getFileName()));
      }
    }
  }
}
