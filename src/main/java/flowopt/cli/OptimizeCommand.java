package flowopt.cli;

import flowopt.BadInputException;
import flowopt.UserFiles;
import flowopt.Writes;
import flowopt.analysis.StoredMarks;
import flowopt.ktr.Flow;
import flowopt.ktr.JobFile;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Pipeline;
import flowopt.optimizer.Request;
import flowopt.optimizer.Response;
import flowopt.profile.engine.ChildEngine;
import flowopt.profile.engine.Pdi;
import flowopt.profile.sample.RunSettings;
import flowopt.report.JsonReport;
import flowopt.report.Summary;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "optimize",
    description =
        "Profiles a transformation, finds its fastest safe plan, checks that, and writes it.")
final class OptimizeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "F.ktr|J.kjb",
      description = "The transformation or the job. It is never changed.")
  private Path file;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT.ktr",
      description =
          "Where to write, even if nothing changes. Default: F.optimized.ktr, if there is a gain. For a job, the folder of its copy.")
  private @Nullable Path output;

  @Option(names = "--check", description = "Runs the check even with --profile or --estimate.")
  private boolean check;

  @Option(
      names = "--save-marks",
      description = "Stores --before, --pin and --assume in the result.")
  private boolean saveMarks;

  @Option(
      names = "--tune",
      paramLabel = "SECONDS",
      description =
          "How long to start trials of other settings on the sample; 0 for none. Default: 11.")
  private int tuneSeconds = (int) Request.TUNING_TIME.getSeconds();

  @Option(names = "--json", description = "Prints the result as JSON.")
  private boolean json;

  @Option(
      names = {"-v", "--verbose"},
      description = "Also prints each change's reason, the assumptions, trials and all offers.")
  private boolean verbose;

  @Mixin private PlanOptions planning;
  @Mixin private RunOptions run;
  @Mixin private ReportOption report;

  @Override
  public Integer call() {
    if (tuneSeconds < 0) {
      throw new BadInputException("--tune is negative; give 0 or more seconds");
    }
    if (JobFile.isJob(file)) {
      boolean measures = pdi().isPresent() && !planning.namesCosts() && !planning.isMovesOnly();
      return new JobCommands(spec, file, run.parameters(), report, json)
          .optimize(planning, output, run.pdi(), this::optimize, measures);
    }
    Optimization optimization = planning.open(run.analyse(file));
    String name = String.valueOf(file.getFileName()).replaceFirst("(?i)\\.ktr$", "");
    Path destination = output == null ? file.resolveSibling(name + ".optimized.ktr") : output;
    UserFiles.requireWritable(destination);
    UserFiles.requireDistinct(destination, file);
    planning.profileFile().ifPresent(profile -> UserFiles.requireDistinct(destination, profile));
    report.prepare(file, planning, destination);

    PrintWriter out = spec.commandLine().getOut();
    try (ProgressBar bar = ProgressBar.planning(spec.commandLine().getErr());
        Writes writes = new Writes()) {
      Response response = optimize(file, optimization, run.parameters().values(), bar);
      Outcome outcome = response.outcome();
      report.write(new Explanation(outcome), writes);
      if (!response.isUsable()) {
        // A failed check is worth a report too.
        writes.keep();
      }
      Flow result =
          saveMarks ? StoredMarks.write(response.flow(), response.marks()) : response.flow();
      Path written = output != null || differs(outcome) ? destination : null;
      List<String> lines = describe(response, written);
      if (written != null) {
        writes.write(written, result.toBytes(), file);
      }
      bar.stop();
      lines.forEach(out::println);
      return Main.finish(out, writes);
    }
  }

  private boolean differs(Outcome outcome) {
    return saveMarks || outcome.changesFlow() || outcome.changesMark();
  }

  /** Empty if nothing is to be run. */
  private Optional<Pdi> pdi() {
    return check
        ? Optional.of(run.requirePdi())
        : planning.namesCosts() ? Optional.empty() : usablePdi();
  }

  private Response optimize(
      Path flow, Optimization optimization, Map<String, String> values, ProgressBar bar) {
    RunSettings settings = run.settings(bar).withParameters(values);
    Optional<Pdi> pdi = pdi();
    if (!pdi.isPresent()) {
      return Pipeline.withoutRuns(planning.orRecorded(optimization, flow));
    }
    Request request = Request.toPlan(optimization).withSettings(settings).checking(check);
    try (Pipeline pipeline = new Pipeline(() -> new ChildEngine(pdi.get()))) {
      return pipeline.run(planning.namesCosts() ? request : measuring(request, optimization));
    }
  }

  private Request measuring(Request request, Optimization optimization) {
    Request measured = request.measuring().tuningFor(Duration.ofSeconds(tuneSeconds));
    return optimization.isMovesOnly() ? measured : measured.accelerating(true);
  }

  private Optional<Pdi> usablePdi() {
    Optional<Pdi> pdi = run.pdi();
    if (pdi.isPresent() && !ChildEngine.isBuiltIn()) {
      spec.commandLine()
          .getErr()
          .println(
              "flowopt: this build lacks the plugin and cannot measure; build it with PDI present");
      return Optional.empty();
    }
    return pdi;
  }

  private List<String> describe(Response response, @Nullable Path written) {
    Outcome outcome = response.outcome();
    if (json) {
      return Collections.singletonList(
          JsonReport.of(outcome, written == null ? null : written.toString()));
    }
    Explanation explanation = Explanation.brief(outcome);
    List<String> lines = verbose ? Summary.verbose(explanation) : Summary.brief(explanation);
    lines.add("");
    lines.add(
        written == null
            ? "Wrote nothing."
            : "Wrote " + written + (differs(outcome) ? "" : ", unchanged"));
    if (written != null && !isBeside(written) && response.flow().namesOwnFolder()) {
      lines.add("It names files relative to its own folder, which is not the original's.");
    }
    lines.addAll(NextStep.after(outcome, file, written, run.hasParameters()));
    return lines;
  }

  private boolean isBeside(Path other) {
    return Objects.equals(
        file.toAbsolutePath().normalize().getParent(),
        other.toAbsolutePath().normalize().getParent());
  }
}
