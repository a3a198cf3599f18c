package flowopt.bench.kettle.speed;

import flowopt.BadInputException;
import flowopt.RunFailedException;
import flowopt.bench.kettle.Pan;
import flowopt.bench.kettle.Sample;
import flowopt.databases.Dbms;
import flowopt.profile.engine.Pdi;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "benchmarks/speed",
    sortOptions = false,
    description =
        "Times the samples, their twins and flowopt's plans in fresh Pan processes. Data, plans and"
            + " logs go to target/benchmarks/speed. PDI is in PDI_HOME or ~/data-integration.")
public final class SpeedBenchmark implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--rows", paramLabel = "N", description = "Default: 1000000 and 10000000.")
  private List<Long> sizes = new ArrayList<>(List.of(1_000_000L, 10_000_000L));

  @Option(
      names = "--rounds",
      paramLabel = "R",
      description = "Runs of each variant; 0 makes only the data and the plans. Default: 3.")
  private int rounds = 3;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "NAME",
      description = "twitter, insurance, energy, web or telecom. Default: all.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--variants",
      split = ",",
      paramLabel = "NAME",
      description =
          "original, twin, defaults, facts or auto; Twitter has swap, paper, reorder and floor, and no"
              + " twin. Default: all.")
  private List<String> variants = new ArrayList<>();

  @Option(names = "--help", usageHelp = true, description = "Prints this.")
  private boolean help;

  private final Path checkout;

  private SpeedBenchmark(Path checkout) {
    this.checkout = checkout;
  }

  public static void main(String[] args) {
    System.exit(command(Path.of("").toAbsolutePath()).execute(args));
  }

  static CommandLine command(Path checkout) {
    return new CommandLine(new SpeedBenchmark(checkout))
        .setExecutionExceptionHandler(
            (error, command, parsed) -> {
              if (!(error instanceof BadInputException || error instanceof RunFailedException)) {
                throw error;
              }
              command.getErr().println(error.getMessage());
              return error instanceof BadInputException ? 2 : 1;
            });
  }

  @Override
  public Integer call() throws Exception {
    if (rounds < 0 || sizes.stream().anyMatch(rows -> rows < 1)) {
      throw new BadInputException("give --rows from 1 and --rounds from 0");
    }
    Map<Sample, List<Variant>> chosen = choose();
    Pdi pdi = Pdi.require(null);
    PrintWriter out = spec.commandLine().getOut();
    out.printf(
        "Cores: %d (%s). Rounds: %d. Figures are medians (lowest to highest) over the rounds.%n",
        Runtime.getRuntime().availableProcessors(), System.getProperty("os.arch"), rounds);
    Path scratch = checkout.resolve("target/benchmarks/speed");
    for (long rows : sizes) {
      for (Sample sample : chosen.keySet()) {
        SpeedTables tables = new SpeedTables(out, sample, rows);
        Path folder = scratch.resolve(sample.name() + "-" + rows);
        Path data = sample.generate(rows, folder.resolve("data"));
        if (Files.exists(sample.tables())) {
          Dbms.POSTGRESQL.installIfMissing(scratch.resolve("install-postgresql.log"));
        }
        try (Inputs inputs = Inputs.open(sample, data, scratch)) {
          new Comparison(sample, new Pan(pdi, inputs.parameters()), folder, tables)
              .run(chosen.get(sample), rounds);
        }
      }
    }
    if (rounds > 0) {
      out.printf("%nFor each sample and size, all runs but the floor's wrote the same bytes.%n");
    }
    return 0;
  }

  private Map<Sample, List<Variant>> choose() throws IOException {
    List<Sample> samples = Sample.allIn(checkout);
    requireKnown("--only", only, samples.stream().map(Sample::name).toList());
    Map<Sample, List<Variant>> chosen = new LinkedHashMap<>();
    Set<String> known = new LinkedHashSet<>();
    for (Sample sample : samples) {
      if (picks(only, sample.name())) {
        List<Variant> all = sample.variants();
        all.forEach(variant -> known.add(variant.name()));
        chosen.put(sample, all.stream().filter(v -> picks(variants, v.name())).toList());
      }
    }
    requireKnown("--variants", variants, known);
    chosen.values().removeIf(List::isEmpty);
    return chosen;
  }

  private static boolean picks(List<String> names, String name) {
    return names.isEmpty() || names.contains(name);
  }

  private static void requireKnown(String option, List<String> names, Collection<String> known) {
    for (String name : names) {
      if (!known.contains(name)) {
        throw new BadInputException(
            option + " has no '" + name + "'; choose from " + String.join(", ", known));
      }
    }
  }
}
