package flowopt.bench;

import flowopt.ktr.Flow;
import flowopt.testing.LargeFlows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The time and memory of whole {@code ./flowopt} commands that run no flow. */
public final class CommandBenchmark {
  private static final Path WORK = Path.of("target/benchmarks/commands");
  private static final String SAMPLE = "sample-transformations/twitter-sentiment";
  private static final int SCANNED_FILES = 5_000;

  private record Use(double seconds, double megabytes) {}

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

    Rounds<Use> rounds =
        Rounds.interleave(
            List.copyOf(commands.keySet()),
            Integer.parseInt(args[1]),
            name -> run(commands.get(name)));
    System.out.println("| Command | Seconds | Peak MB |\n|---|--:|--:|");
    for (String name : rounds.names()) {
      System.out.printf(
          "| %s | %s | %.0f |%n",
          name,
          rounds.spread(name, Use::seconds).format("%.2f"),
          rounds.spread(name, Use::megabytes).highest());
    }
  }

  private static Use run(List<Object> arguments) throws Exception {
    PeakMemory memory = new PeakMemory();
    double seconds = Processes.watch(WORK.resolve("log.txt"), memory, "./flowopt", arguments);
    return new Use(seconds, memory.ownMegabytes());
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
