package flowopt.bench.kettle.rows;

import flowopt.accelerator.AcceleratorMark;
import flowopt.bench.Rounds;
import flowopt.bench.Spread;
import flowopt.bench.kettle.Pan;
import flowopt.bench.kettle.Sample;
import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import flowopt.ktr.Flow;
import flowopt.plugin.Disk;
import flowopt.plugin.Processes;
import flowopt.plugin.kitchen.Site;
import flowopt.plugin.runtime.rows.Ktr;
import flowopt.profile.engine.Pdi;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "benchmarks/rows",
    sortOptions = false,
    description =
        "Times the accelerator for rows against stock Kettle. Its files go to target/benchmarks/rows.")
public final class RowsBenchmark implements Callable<Integer> {
  private static final long STEP_ROWS = 200_000;
  private static final int CALLS = 1000;

  @Option(names = "--rows", paramLabel = "N", description = "Default: 1000000.")
  private long rows = 1_000_000;

  @Option(
      names = "--rounds",
      paramLabel = "R",
      description = "Runs of each variant; 0 makes only the data and the plans. Default: 3.")
  private int rounds = 3;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "NAME",
      description =
          "twitter, energy, web, telecom, cleanse, join, summary, script, latest, split, enrich, screen, unordered, export, merge, totals, label, annotate, history, contacts, route, daily, match, steps or calls. Default: all.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--optimize",
      description =
          "Also times each sample's twin on stock Kettle, and what flowopt optimize writes.")
  private boolean optimizes;

  @Option(
      names = "--duckdb",
      paramLabel = "JAR",
      description = "Also times the samples' work in DuckDB, with this JDBC driver.")
  private Path duckDb;

  @Option(names = "--help", usageHelp = true, description = "Prints this.")
  private boolean help;

  private final Path checkout = Path.of("").toAbsolutePath();
  private final Path scratch = checkout.resolve("target/benchmarks/rows");
  private final Site site = new Site(scratch.resolve("site"));

  public static void main(String[] args) {
    System.exit(new CommandLine(new RowsBenchmark()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    Disk.deleteIfExists(site.home());
    Site.withPlugin(site.home());
    System.out.println(
        "| Flow | Variant | Engine time, s | Speed-up over stock |\n|---|---|--:|--:|");
    for (Sample sample : Sample.allIn(checkout)) {
      if (picks(sample.name()) && !Files.exists(sample.tables())) {
        timeSample(sample);
      }
    }
    timeFlows(OrderFlows.whole());
    if (QueryFlows.NAMES.stream().anyMatch(this::picks)) {
      Dbms.POSTGRESQL.installIfMissing(scratch.resolve("install.log"));
      try (TestDatabase database = Dbms.POSTGRESQL.create()) {
        QueryFlows.load(orders(rows), database);
        timeFlows(QueryFlows.on(database));
      }
    }
    if (picks("steps") && rounds > 0) {
      timeSteps();
    }
    if (picks("calls") && rounds > 0) {
      timeCalls();
    }
    return 0;
  }

  private void timeFlows(Map<String, Ktr> flows) throws Exception {
    for (Map.Entry<String, Ktr> flow : flows.entrySet()) {
      if (picks(flow.getKey())) {
        List<Path> files = save(flow.getKey(), flow.getValue());
        compare(
            flow.getKey(),
            orders(rows),
            new TreeMap<>(Map.of("stock", files.get(0), "marked", files.get(1))),
            null);
      }
    }
  }

  private boolean picks(String name) {
    return only.isEmpty() || only.contains(name);
  }

  private void timeSample(Sample sample) throws Exception {
    Path folder = scratch.resolve(sample.name() + "-" + rows);
    Path data = sample.generate(rows, folder.resolve("data"));
    Map<String, Path> variants = new TreeMap<>();
    List<String> order =
        new ArrayList<>(
            List.of(
                "--reorder-only",
                "--profile",
                sample.file().toString().replace(".ktr", ".profile.json")));
    sample.facts().forEach(fact -> order.addAll(List.of("--assume", fact)));
    variants.put("stock", plan(sample, folder.resolve("plain.ktr"), order));
    variants.put("marked", mark(variants.get("stock")));
    if (optimizes) {
      variants.put("twin", sample.rival().file());
      variants.put(
          "optimized",
          plan(sample, folder.resolve("optimized.ktr"), List.of("--param=DATA_DIR=" + data)));
    }
    Path sql = checkout.resolve("benchmarks/" + sample.name() + "/duckdb.sql");
    compare(sample.name(), data, variants, duckDb == null ? null : sql);
  }

  /** A plan is kept from one call to the next. */
  private Path plan(Sample sample, Path file, List<String> options) throws Exception {
    if (!Files.exists(file)) {
      Processes.run(
          Path.of(file + ".log"),
          checkout.resolve("flowopt"),
          "optimize",
          sample.file(),
          "-o",
          file,
          options);
    }
    return file;
  }

  private static Path mark(Path file) throws IOException {
    Flow flow = Flow.parse(file.toString(), Files.readAllBytes(file));
    return Files.write(
        Path.of(file.toString().replace(".ktr", "-marked.ktr")),
        AcceleratorMark.add(flow).toBytes());
  }

  /** The stock file, and the marked one. */
  private List<Path> save(String name, Ktr flow) throws IOException {
    Path file =
        Files.writeString(scratch.resolve(name.replaceAll("\\W+", "-") + ".ktr"), flow.toString());
    return List.of(file, mark(file));
  }

  private Path orders(long count) throws IOException {
    Path data = scratch.resolve("orders-" + count);
    if (!Files.exists(data.resolve("complete"))) {
      OrderFlows.generate(count, data);
      Files.createFile(data.resolve("complete"));
    }
    return data;
  }

  private void compare(String name, Path data, Map<String, Path> variants, Path sql)
      throws Exception {
    if (rounds == 0) {
      return;
    }
    Pan pan = new Pan(Pdi.require(null), List.of("DATA_DIR=" + data));
    Set<Map<String, String>> outputs = new HashSet<>();
    List<String> names = new ArrayList<>(variants.keySet());
    if (sql != null) {
      names.add("DuckDB");
    }
    Rounds<Double> times =
        Rounds.interleave(
            names,
            rounds,
            variant -> {
              Path output = scratch.resolve("out-" + variant);
              if (!variants.containsKey(variant)) {
                return inDuckDb(sql, data, output);
              }
              Path file = variants.get(variant);
              Pan.Run run =
                  variant.matches("stock|twin")
                      ? pan.run(file, output)
                      : pan.run(site.script("pan.sh"), file, output);
              outputs.add(run.outputs());
              return run.engineSeconds();
            });
    if (outputs.size() > 1 || outputs.contains(Map.of())) {
      throw new IllegalStateException(name + ": the runs wrote different bytes, or none");
    }
    for (String file : sql == null ? Set.<String>of() : outputs.iterator().next().keySet()) {
      if (lines(scratch.resolve("out-stock/" + file))
          != lines(scratch.resolve("out-DuckDB/" + file))) {
        throw new IllegalStateException(name + ": DuckDB wrote another number of lines");
      }
    }
    for (String variant : names) {
      System.out.printf(
          "| %s | %s | %s | %s |%n",
          name,
          variant,
          times.spread(variant, time -> time).format("%.2f"),
          times.ratio("stock", variant, time -> time).format("%.1f"));
    }
  }

  private static long lines(Path file) throws IOException {
    try (Stream<String> lines = Files.lines(file, StandardCharsets.ISO_8859_1)) {
      return lines.count();
    }
  }

  private ClassLoader duckDbClasses;

  private double inDuckDb(Path sql, Path data, Path output) throws Exception {
    Files.createDirectories(output);
    String script =
        Files.readString(sql)
            .replace("${DATA_DIR}", data.toString())
            .replace("${OUTPUT_DIR}", output.toString());
    duckDbClasses =
        duckDbClasses == null
            ? new URLClassLoader(new URL[] {duckDb.toUri().toURL()})
            : duckDbClasses;
    Driver driver =
        (Driver) duckDbClasses.loadClass("org.duckdb.DuckDBDriver").getConstructor().newInstance();
    try (Connection connection = driver.connect("jdbc:duckdb:", new Properties());
        Statement statement = connection.createStatement()) {
      long began = System.nanoTime();
      statement.execute(script);
      return (System.nanoTime() - began) / 1e9;
    }
  }

  private void timeSteps() throws Exception {
    Map<String, List<Path>> steps = new LinkedHashMap<>();
    for (Map.Entry<String, Ktr> step : OrderFlows.steps().entrySet()) {
      steps.put(step.getKey(), save(step.getKey(), step.getValue()));
    }
    List<String[]> runs =
        inOneJvm(orders(STEP_ROWS), rounds, steps.values().stream().flatMap(List::stream).toList());
    System.out.println("\n| Step | Stock, ns a row | Accelerated | Speed-up |\n|---|--:|--:|--:|");
    steps.forEach(
        (name, files) -> {
          double stock = Spread.of(nanos(runs, files.get(0), 3)).lowest() / STEP_ROWS;
          double fast = Spread.of(nanos(runs, files.get(1), 3)).lowest() / STEP_ROWS;
          System.out.printf(
              Locale.ROOT, "| %s | %.0f | %.0f | %.1f |%n", name, stock, fast, stock / fast);
        });
  }

  private void timeCalls() throws Exception {
    List<Path> files = save("tiny", OrderFlows.tiny());
    List<String[]> runs = inOneJvm(orders(10), CALLS, files);
    System.out.printf(
        Locale.ROOT,
        "%n%d calls of a tiny flow: %.2f s on stock Kettle, %.2f s accelerated.%n",
        CALLS,
        nanos(runs, files.get(0), 2).sum() / 1e9,
        nanos(runs, files.get(1), 2).sum() / 1e9);
  }

  private static DoubleStream nanos(List<String[]> runs, Path file, int column) {
    return runs.stream()
        .filter(run -> run[1].equals(file.toString()))
        .mapToDouble(run -> Long.parseLong(run[column]));
  }

  private List<String[]> inOneJvm(Path data, int times, List<Path> files) throws Exception {
    Path pdi = Pdi.require(null).home();
    Path log = scratch.resolve("one-jvm.log");
    String classes =
        String.join(
            File.pathSeparator,
            pdi + "/lib/*",
            pdi + "/classes",
            checkout + "/benchmarks/target/test-classes");
    Processes.run(
        log,
        Path.of(System.getProperty("java.home"), "bin", "java"),
        "-Xms1g",
        "-Xmx2g",
        "-DKETTLE_HOME=" + site.home(),
        "-cp",
        classes,
        "flowopt.bench.kettle.rows.InOneJvm",
        data,
        scratch.resolve("out"),
        times,
        files);
    return Files.readAllLines(log).stream()
        .filter(line -> line.startsWith("run\t"))
        .map(line -> line.split("\t"))
        .toList();
  }
}
