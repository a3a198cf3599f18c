package flowopt.bench.kettle.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import flowopt.RunFailedException;
import flowopt.bench.Rounds;
import flowopt.bench.kettle.PeakMemory;
import flowopt.ktr.Step;
import flowopt.plugin.Disk;
import flowopt.plugin.Processes;
import flowopt.plugin.kitchen.Orders;
import flowopt.plugin.kitchen.Site;
import flowopt.testing.Jobs;
import flowopt.testing.Steps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How long {@code auto} holds up a run in a fresh Kitchen, and the memory that it adds. */
record HookBenchmark(Path work, Site stock, Site site) {
  private static final int LONG_FLOW = 200;
  private static final Pattern OWN_TIME = Pattern.compile("Took (\\d+) ms before .* (\\d+) ms");

  private record Run(double before, double after, double megabytes) {}

  private record Nights(Run stock, Run first, Run second) {}

  void run(int rounds, Path twitter, Path data) throws Exception {
    System.out.printf(
        "%n| Flow | Run | Before, ms | After, ms | Peak MB | Stock, MB |%n|---|---|--:|--:|--:|--:|%n");
    table("4 steps, 2,000 rows", rounds, orders(4));
    table(LONG_FLOW + " steps, 2,000 rows", rounds, orders(LONG_FLOW));
    table("Twitter", rounds, twitter, "-param:DATA_DIR=" + data, "-param:OUTPUT_DIR=" + work);
  }

  /** A slow script, then calculators, then a filter that can pass them all. */
  private Path orders(int size) throws Exception {
    Path folder = Files.createDirectories(work.resolve("orders-" + size));
    Step[] more =
        IntStream.range(0, size - 4)
            .mapToObj(i -> Steps.calc("sum" + i, "sum" + i, "ADD", "id", "digit"))
            .toArray(Step[]::new);
    String middle = Stream.of(more).map(step -> step.name() + " > ").collect(Collectors.joining());
    Path ktr = new Orders(folder).save("in > slow > " + middle + "keep > out", more);
    return Jobs.write(folder.resolve("job.kjb"), Jobs.run("Run", ktr));
  }

  private void table(String flow, int rounds, Path job, String... options) throws Exception {
    Rounds<Nights> all =
        Rounds.interleave(
            List.of(flow),
            rounds,
            name -> {
              Disk.deleteIfExists(site.store());
              return new Nights(
                  night(stock, job, "", options),
                  night(site, job, "Made a new plan", options),
                  night(site, job, "Running a plan", options));
            });
    for (boolean first : new boolean[] {true, false}) {
      Stream<ToDoubleFunction<Nights>> columns =
          Stream.of(
              nights -> (first ? nights.first : nights.second).before,
              nights -> (first ? nights.first : nights.second).after,
              nights -> (first ? nights.first : nights.second).megabytes,
              nights -> nights.stock.megabytes);
      System.out.printf(
          "| %s | %s | %s |%n",
          flow,
          first ? "first" : "second",
          columns
              .map(of -> all.spread(flow, of).format("%.0f"))
              .collect(Collectors.joining(" | ")));
    }
  }

  private Run night(Site account, Path job, String wanted, String... options) throws Exception {
    Path log = work.resolve("last.log");
    PeakMemory memory = new PeakMemory();
    Processes.watch(
        log, memory, account.kitchen("auto"), "-file=" + job, "-level=Detailed", List.of(options));
    String text = Files.readString(log, ISO_8859_1);
    if (!text.contains(wanted)) {
      throw new RunFailedException(log + ": does not say \"" + wanted + "\"");
    }
    Matcher own = OWN_TIME.matcher(text);
    return own.find()
        ? new Run(
            Long.parseLong(own.group(1)), Long.parseLong(own.group(2)), memory.childMegabytes())
        : new Run(0, 0, memory.childMegabytes());
  }
}
