package flowopt.cli;

import flowopt.Writes;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Scan;
import flowopt.ordering.Optimizers;
import flowopt.report.JsonReport;
import flowopt.report.ScanText;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "scan",
    description =
        "Ranks every .ktr under a folder by estimated gain, and finds shapes that can hang. Runs nothing.")
final class ScanCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "The folder, searched at every depth.")
  private Path folder;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUTDIR",
      description = "Writes the files that gain here, under their relative paths.")
  private @Nullable Path output;

  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      description = "The optimizer that orders each chain. Default: exact.")
  private String algorithm = Optimizers.DEFAULT;

  @Option(names = "--estimate", hidden = true, description = "What scan always does.")
  @SuppressWarnings("UnusedVariable")
  private boolean estimate;

  @Option(names = "--json", description = "Prints the result as JSON.")
  private boolean json;

  @Mixin private ParameterOptions parameters;

  @Override
  public Integer call() {
    // Bad options are one error, not one for each file.
    String name = Optimizers.named(algorithm).name();
    parameters.values();
    SharedFile.properties(SharedFile.kettleFolder());
    PrintWriter out = spec.commandLine().getOut();
    try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr()).afterAWhile();
        Writes writes = new Writes()) {
      List<Scan.Entry> entries =
          Scan.of(
              folder,
              output,
              file -> Optimization.of(parameters.analyse(file)).withAlgorithm(name),
              writes,
              bar);
      bar.stop();
      if (json) {
        out.println(JsonReport.of(entries));
      } else {
        ScanText.lines(entries).forEach(out::println);
      }
      return Main.finish(out, writes);
    }
  }
}
