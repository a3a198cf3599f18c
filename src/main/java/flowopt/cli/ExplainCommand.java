package flowopt.cli;

import flowopt.Writes;
import flowopt.ktr.JobFile;
import flowopt.optimizer.Explanation;
import flowopt.report.ExplanationText;
import flowopt.report.JsonReport;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "explain",
    description =
        "Lists the constraints with their reasons, and what an assertion would gain. Runs nothing.")
final class ExplainCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "F.ktr|J.kjb", description = "The transformation or the job.")
  private Path file;

  @Option(names = "--json", description = "Prints the result as JSON.")
  private boolean json;

  @Mixin private PlanOptions planning;
  @Mixin private ParameterOptions parameters;
  @Mixin private ReportOption report;

  @Override
  public Integer call() {
    if (JobFile.isJob(file)) {
      return new JobCommands(spec, file, parameters, report, json).explain(planning);
    }
    report.prepare(file, planning);
    PrintWriter out = spec.commandLine().getOut();
    try (ProgressBar bar = ProgressBar.planning(spec.commandLine().getErr());
        Writes writes = new Writes()) {
      Explanation explanation =
          new Explanation(
              planning.orRecorded(planning.open(parameters.analyse(file)), file).plan());
      List<String> lines =
          json
              ? Collections.singletonList(JsonReport.of(explanation))
              : ExplanationText.lines(explanation);
      report.write(explanation, writes);
      bar.stop();
      lines.forEach(out::println);
      return Main.finish(out, writes);
    }
  }
}
