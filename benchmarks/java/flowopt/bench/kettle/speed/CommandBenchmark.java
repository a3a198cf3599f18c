package flowopt.bench.kettle.speed;

import flowopt.bench.Rounds;
import flowopt.bench.kettle.PeakMemory;
import flowopt.bench.kettle.Sample;
import flowopt.ktr.Flow;
import flowopt.plugin.Processes;
import flowopt.profile.engine.Pdi;
import flowopt.testing.LargeFlows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The time and memory of whole {@code ./flowopt} commands. */
public final class CommandBenchmark {
  private static final Path WORK = Path.of("target/benchmarks/commands");
  private static final String SAMPLE = "sample-transformations/twitter-sentiment";
  private static final int SCANNED_FILES = 5_000;

  private record Use(double seconds, double megabytes, double kettleMegabytes) {}

  private CommandBenchmark() {}

  public static void main(String[] args) throws Exception {
    Files.createDirectories(WORK);
    Path out = WORK.resolve("out.ktr");
    Map<String, List<Object>> commands = new LinkedHashMap<>();
    commands.put(
        "`optimize --profile`, Twitter",
        List.of("optimize", SAMPLE + ".ktr", "--profile", SAMPLE + ".profile.json", "-o", out));
    commands.put("`explain`, Twitter", List.of("explain", SAMPLE + ".ktr"));
    for (int size : new int[] {300, 3_000}) {
      Path branching = write("branching" + size, LargeFlows.branching(size));
      Path chain = write("chain" + size, LargeFlows.chain(size));
      commands.put(
          "`optimize --estimate`, %,d steps with joins".formatted(size),
          List.of("optimize", branching, "--estimate", "-o", out));
      commands.put(
          "`optimize --estimate`, a chain of %,d".formatted(size),
          List.of("optimize", chain, "--estimate", "-o", out));
      commands.put(
          "`explain`, %,d steps with joins".formatted(size), List.of("explain", branching));
    }
    commands.put("`scan`, the samples", List.of("scan", "sample-transformations"));
    commands.put("`scan`, 5,000 files", List.of("scan", project(Path.of(args[0]))));
    for (int size : new int[] {13, 1_000}) {
      commands.put("`solve`, %,d tasks".formatted(size), List.of("solve", problem(size)));
    }
    if (Pdi.locate(null).isPresent()) {
      addThoseWithPdi(commands, out);
    }

    Rounds<Use> rounds =
        Rounds.interleave(
            List.copyOf(commands.keySet()),
            Integer.parseInt(args[1]),
            name -> run(commands.get(name)));
    System.out.println("| Command | Seconds | Peak MB | Kettle's |\n|---|--:|--:|--:|");
    for (String name : rounds.names()) {
      System.out.printf(
          "| %s | %s | %.0f | %.0f |%n",
          name,
          rounds.spread(name, Use::seconds).format("%.2f"),
          rounds.spread(name, Use::megabytes).highest(),
          rounds.spread(name, Use::kettleMegabytes).highest());
    }
  }

  private static void addThoseWithPdi(Map<String, List<Object>> commands, Path out)
      throws Exception {
    Sample twitter = Sample.allIn(Path.of("").toAbsolutePath()).get(0);
    Path large = twitter.generate(1_000_000, WORK.resolve("data").toAbsolutePath());
    for (Path data : List.of(twitter.bundledData(), large)) {
      String rows = data.equals(large) ? "1M rows" : "2,000 rows";
      String input = "--param=DATA_DIR=" + data;
      commands.put(
          "`profile`, " + rows,
          List.of("profile", twitter.file(), input, "-o", WORK.resolve("out.json")));
      commands.put(
          "`verify`, " + rows, List.of("verify", twitter.file(), twitter.rival().file(), input));
    }
    commands.put("`optimize`, 2,000 rows", List.of("optimize", twitter.file(), "-o", out));
  }

  /** Each task but the first follows one or two earlier ones. */
  private static Path problem(int size) throws IOException {
    Random random = new Random(size);
    StringJoiner tasks = new StringJoiner(",");
    StringJoiner pairs = new StringJoiner(",");
    for (int i = 0; i < size; i++) {
      tasks.add(
          "{'name':'%d','cost':%d,'selectivity':%s}"
              .formatted(i, 1 + random.nextInt(100), 0.5 + random.nextDouble() * 0.75));
      for (int parents = 0; i > 0 && parents < 2; parents++) {
        pairs.add("['%d','%d']".formatted(random.nextInt(i), i));
      }
    }
    String json = "{'tasks':[" + tasks + "],'precedence':[" + pairs + "]}";
    return Files.writeString(WORK.resolve(size + ".json"), json.replace('\'', '"'));
  }

  private static Use run(List<Object> arguments) throws Exception {
    PeakMemory memory = new PeakMemory();
    double seconds = Processes.watch(WORK.resolve("log.txt"), memory, "./flowopt", arguments);
    return new Use(seconds, memory.ownMegabytes(), memory.childMegabytes());
  }

  private static Path write(String name, Flow flow) throws IOException {
    return Files.write(WORK.resolve(name + ".ktr"), flow.toBytes());
  }

  private static Path project(Path originals) throws IOException {
    Path project = Files.createDirectories(WORK.resolve("project"));
    try (Stream<Path> walk = Files.walk(originals)) {
      List<Path> files = walk.filter(file -> file.toString().endsWith(".ktr")).sorted().toList();
      for (int i = 0; i < SCANNED_FILES; i++) {
        Files.copy(
            files.get(i % files.size()),
            project.resolve(i + ".ktr"),
            StandardCopyOption.REPLACE_EXISTING);
      }
    }
    return project;
  }
}
