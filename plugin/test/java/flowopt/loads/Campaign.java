package flowopt.loads;

import flowopt.databases.Dbms;
import flowopt.loads.Trial.Verdict;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs random loads with and without the accelerator. {@link WithPlugin} starts it. */
@Command(
    name = "benchmarks/differential-loads",
    mixinStandardHelpOptions = true,
    description = "Runs random database loads on stock Kettle and accelerated, and compares them.")
public final class Campaign implements Callable<Integer> {
  private static final PrintStream REPORT = System.out;
  private static final Pattern COMMIT_SIZE = Pattern.compile("<commit>(\\d+)");

  @Parameters(index = "0", paramLabel = "COUNT")
  private int count;

  @Parameters(index = "1", paramLabel = "FIRST_SEED", defaultValue = "0")
  private long firstSeed;

  @Option(
      names = "--on",
      split = ",",
      defaultValue =
          "POSTGRESQL,POSTGRESQL,POSTGRESQL,POSTGRESQL,MARIADB,MARIADB,MYSQL_DRIVER,MYSQL_DRIVER,H2",
      description = "The databases to draw from. Default: ${DEFAULT-VALUE}")
  private List<Dbms> engines;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description =
          "A variable of the accelerated runs. FLOWOPT_MODE=off sets stock against stock.")
  private Map<String, String> variables = new TreeMap<>();

  @Option(names = "--without", split = ",", description = "Skips the loads with these steps.")
  private List<Recipe> skipped = List.of();

  @Option(names = "--with", description = "Skips the loads that lack this trait, such as 'cut'.")
  private List<String> traits = List.of();

  @Option(names = "--plant", description = "Plants a fault: commits come one write late.")
  private boolean plant;

  @Option(names = "--reasons", description = "Lists why steps of ordinary loads saved nothing.")
  private boolean reasons;

  @Option(names = "--threads", defaultValue = "3")
  private int threads;

  @Option(
      names = "--keep",
      defaultValue = "target/differential-loads",
      description = "Gets each load that differs. Default: ${DEFAULT-VALUE}")
  private Path folder;

  public static void main(String[] args) {
    // Kettle's own lines go to the log.
    System.setOut(System.err);
    // Some of the loads' dates fall into the hour that this zone has twice.
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneId.of("Europe/Berlin")));
    System.exit(
        new CommandLine(new Campaign()).setErr(new PrintWriter(REPORT, true)).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    for (Dbms dbms : engines) {
      dbms.installIfMissing(folder.resolve("install.log"));
    }
    variables.putIfAbsent("FLOWOPT_MODE", "auto");
    // Otherwise loads this small would not be worth the fast path.
    variables.putIfAbsent("FLOWOPT_EAGER", "Y");
    AtomicLong next = new AtomicLong(firstSeed);
    Callable<List<Trial>> worker = () -> work(next);
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    List<Trial> trials = new ArrayList<>();
    for (Future<List<Trial>> part : pool.invokeAll(Collections.nCopies(threads, worker))) {
      trials.addAll(part.get());
    }
    trials.sort(Comparator.comparingLong(trial -> trial.load().seed()));
    Tally tally = new Tally(trials);
    REPORT.print(tally.report());
    if (reasons) {
      tally.reasons().forEach(REPORT::println);
    }
    return tally.count(Verdict.DIFFERENT) == 0 ? 0 : 1;
  }

  private List<Trial> work(AtomicLong next) throws Exception {
    Trial.Candidate candidate =
        new Trial.Candidate(variables, load -> plant ? withLateCommits(load) : load);
    Map<Dbms, Workspace> workspaces = new EnumMap<>(Dbms.class);
    List<Trial> trials = new ArrayList<>();
    for (long seed = next.getAndIncrement();
        seed < firstSeed + count;
        seed = next.getAndIncrement()) {
      Load load = RandomLoads.of(seed, engines);
      if (load.steps().stream().map(Step::recipe).anyMatch(skipped::contains)
          || !load.traits().containsAll(traits)) {
        continue;
      }
      if (!workspaces.containsKey(load.dbms())) {
        workspaces.put(load.dbms(), new Workspace(load.dbms()));
      }
      Workspace workspace = workspaces.get(load.dbms());
      Trial trial;
      try {
        trial = Trial.of(load, candidate, workspace);
      } catch (Exception e) {
        throw new IllegalStateException("Seed " + seed + " cannot be run", e);
      }
      if (trial.verdict() != Verdict.SAME) {
        REPORT.println(trial.describe());
      }
      if (trial.verdict() == Verdict.DIFFERENT || count == 1) {
        keep(trial, workspace);
      }
      trials.add(trial.inBrief());
    }
    return trials;
  }

  private void keep(Trial trial, Workspace workspace) throws IOException {
    Load load = trial.load();
    Path kept = Files.createDirectories(folder.resolve("" + load.seed()));
    Files.writeString(kept.resolve("load.ktr"), load.xml(workspace.database()));
    Files.writeString(kept.resolve("tables.sql"), String.join(";\n", load.script()) + ";\n");
    List<String> input = new ArrayList<>(List.of(load.layout()));
    load.rows().forEach(row -> input.add(Arrays.deepToString(row)));
    Files.write(kept.resolve("input.txt"), input);
    List<String> lines = new ArrayList<>(List.of(trial.describe(), load.event().toString()));
    if (trial.outcome() != null) {
      lines.addAll(trial.outcome().lines());
    }
    Files.write(kept.resolve("outcome.txt"), lines);
  }

  private static Load withLateCommits(Load load) {
    List<Step> steps = new ArrayList<>();
    for (Step step : load.steps()) {
      String late =
          COMMIT_SIZE
              .matcher(step.settings())
              .replaceAll(size -> "<commit>" + (Integer.parseInt(size.group(1)) + 1));
      steps.add(new Step(step.recipe(), late));
    }
    return load.with(load.rows(), steps);
  }
}
