package flowopt.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times four orders of the Twitter sample in fresh Pan processes. Started by benchmarks/twitter/run
 * as a source file, so it uses the JDK alone.
 *
 * <p>Each round runs every order once, starting with another one each time. Ratios are taken within
 * a round, so that a machine whose speed drifts affects both sides alike.
 */
public final class TwitterBenchmark {
  private static final String TIME = "(\\d{4}/\\d\\d/\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d{3})";

  /** Pan's own clock readings: when it has loaded the file, and when the last step has ended. */
  private static final Pattern START_AND_STOP = Pattern.compile("=" + TIME + ",.*=" + TIME);

  private static final DateTimeFormatter TIME_FORMAT =
      DateTimeFormatter.ofPattern("yyyy/MM/dd HH:mm:ss.SSS");

  private record Timing(double engineSeconds, double processSeconds) {}

  private record Plan(String name, Path file, List<Timing> rounds) {
    Plan(String name, Path file) {
      this(name, file, new ArrayList<>());
    }
  }

  private final Path root;
  private final Path pdi;
  private final Path work;
  private final Path data;
  private final Path sample;
  private byte[] firstReport;

  private TwitterBenchmark(Path root, Path pdi) throws IOException {
    this.root = root;
    this.pdi = pdi;
    work = Files.createDirectories(root.resolve("target/benchmarks/twitter"));
    data = work.resolve("data");
    sample = root.resolve("sample-transformations/twitter-sentiment.ktr");
  }

  /** The arguments are the checkout, the PDI folder, ROWS and ROUNDS. */
  public static void main(String[] args) throws IOException, InterruptedException {
    if (!args[2].matches("[1-9][0-9]{0,9}") || !args[3].matches("[1-9][0-9]{0,3}")) {
      exit(2, "usage: benchmarks/twitter/run [ROWS [ROUNDS]], both whole numbers from 1");
    }
    Path pdi = Path.of(args[1]).toAbsolutePath();
    if (!Files.exists(pdi.resolve("pan.sh"))) {
      exit(2, pdi + ": has no pan.sh; set PDI_HOME to the PDI folder");
    }
    new TwitterBenchmark(Path.of(args[0]), pdi)
        .run(Long.parseLong(args[2]), Integer.parseInt(args[3]));
  }

  private void run(long rows, int rounds) throws IOException, InterruptedException {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    execute("generate", java, sample.resolveSibling("GenerateData.java"), "twitter", rows, data);
    Plan initial = new Plan("initial", sample);
    Plan paper = new Plan("paper", root.resolve("benchmarks/twitter/paper-optimal.ktr"));
    Plan swap = optimize("swap", "--algorithm", "swap");
    List<Plan> plans = List.of(initial, swap, paper, optimize("flowopt"));

    for (int round = 0; round < rounds; round++) {
      for (int turn = 0; turn < plans.size(); turn++) {
        Plan plan = plans.get((round + turn) % plans.size());
        Timing timing = runOnPan(plan);
        plan.rounds.add(timing);
        System.err.printf(
            Locale.ROOT,
            "round %d of %d: %s %.3f s, process %.3f s%n",
            round + 1,
            rounds,
            plan.name,
            timing.engineSeconds,
            timing.processSeconds);
      }
    }

    System.out.printf(
        Locale.ROOT,
        "%,d rows, %d rounds, %d cores (%s). All %d reports are the same %,d bytes.%n"
            + "Each figure is the median (lowest to highest) over the rounds.%n",
        rows,
        rounds,
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.arch"),
        rounds * plans.size(),
        firstReport.length);
    print("Engine time", Timing::engineSeconds, plans, initial, paper);
    print("Whole process", Timing::processSeconds, plans, initial, paper);
  }

  private Plan optimize(String name, String... options) throws IOException, InterruptedException {
    Plan plan = new Plan(name, work.resolve(name + ".ktr"));
    List<Object> command = new ArrayList<>(List.of(root.resolve("flowopt"), "optimize", sample));
    command.addAll(List.of("--pdi", pdi, "--param", "DATA_DIR=" + data, "-o", plan.file));
    command.addAll(List.of(options));
    execute("optimize-" + name, command.toArray());
    if (Files.mismatch(sample, plan.file) < 0) {
      System.out.println("The plan '" + name + "' is the initial file, unchanged.");
    }
    return plan;
  }

  private Timing runOnPan(Plan plan) throws IOException, InterruptedException {
    Path report = work.resolve("twitter-report.txt");
    Files.deleteIfExists(report);
    long began = System.nanoTime();
    Path log =
        execute(
            "pan-" + plan.name,
            pdi.resolve("pan.sh"),
            "-file=" + plan.file,
            "-level=Minimal",
            "-param:DATA_DIR=" + data,
            "-param:OUTPUT_DIR=" + work);
    double processSeconds = (System.nanoTime() - began) / 1e9;

    byte[] written = Files.readAllBytes(report);
    firstReport = firstReport == null ? written : firstReport;
    if (!Arrays.equals(firstReport, written)) {
      exit(1, report + ": the plan '" + plan.name + "' wrote another report than the initial one");
    }
    Matcher times = START_AND_STOP.matcher(Files.readString(log, StandardCharsets.ISO_8859_1));
    if (!times.find()) {
      exit(1, log + ": Pan printed no start and stop time");
    }
    Duration engine =
        Duration.between(
            LocalDateTime.parse(times.group(1), TIME_FORMAT),
            LocalDateTime.parse(times.group(2), TIME_FORMAT));
    return new Timing(engine.toMillis() / 1e3, processSeconds);
  }

  /** Returns the file that holds the command's output. */
  private Path execute(String name, Object... command) throws IOException, InterruptedException {
    Path log = work.resolve(name + ".log");
    int code =
        new ProcessBuilder(Stream.of(command).map(Object::toString).toList())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor();
    if (code != 0) {
      exit(1, name + " ended with exit code " + code + "; see " + log);
    }
    return log;
  }

  private static void print(
      String title, ToDoubleFunction<Timing> seconds, List<Plan> plans, Plan initial, Plan paper) {
    System.out.printf(
        "%n| %s | Seconds | Speed-up over initial | Time relative to paper |%n|---|--:|--:|--:|%n",
        title);
    for (Plan plan : plans) {
      System.out.printf(
          "| %s | %s | %s | %s |%n",
          plan.name,
          summary(plan.rounds.stream().mapToDouble(seconds).toArray(), "%.3f"),
          summary(ratios(initial, plan, seconds), "%.2f"),
          summary(ratios(plan, paper, seconds), "%.2f"));
    }
  }

  private static double[] ratios(Plan above, Plan below, ToDoubleFunction<Timing> seconds) {
    return IntStream.range(0, above.rounds.size())
        .mapToDouble(
            round ->
                seconds.applyAsDouble(above.rounds.get(round))
                    / seconds.applyAsDouble(below.rounds.get(round)))
        .toArray();
  }

  private static String summary(double[] values, String format) {
    Arrays.sort(values);
    int last = values.length - 1;
    double median = (values[last / 2] + values[values.length / 2]) / 2;
    return String.format(
        Locale.ROOT,
        format + " (" + format + " to " + format + ")",
        median,
        values[0],
        values[last]);
  }

  private static void exit(int code, String message) {
    System.err.println(message);
    System.exit(code);
  }
}
