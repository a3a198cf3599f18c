package flowopt.cli;

import flowopt.BadInputException;
import flowopt.UserFiles;
import flowopt.Writes;
import flowopt.advice.Advisor;
import flowopt.analysis.Analysis;
import flowopt.ktr.JobFile;
import flowopt.ktr.Step;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Pipeline;
import flowopt.profile.Profile;
import flowopt.profile.engine.ChildEngine;
import flowopt.profile.measure.Profiler;
import flowopt.profile.sample.Progress;
import flowopt.profile.sample.RunSettings;
import flowopt.report.AdviceText;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "profile",
    description =
        "Measures each step on a sample and names the bottleneck. Touches no target. Of a job, says where the time of its last run went.")
final class ProfileCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "F.ktr|J.kjb", description = "The transformation or the job.")
  private Path file;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "P.json",
      description = "Where to write the profile. Default: F.profile.json.")
  private @Nullable Path output;

  @Option(names = "--json", description = "Prints the profile instead of a table.")
  private boolean json;

  @Mixin private RunOptions run;
  @Mixin private PastRunOptions pastRun;
  @Mixin private ReportOption report;

  @Override
  public Integer call() {
    if (JobFile.isJob(file)) {
      return new JobCommands(spec, file, run.parameters(), report, json).profile(pastRun);
    }
    if (report.isAskedFor()) {
      throw new BadInputException("'profile' has a page only for a job; use 'explain --report'");
    }
    Analysis analysis = run.analyse(file);
    Path destination = output == null ? Profile.besides(file) : output;
    UserFiles.requireWritable(destination);
    UserFiles.requireDistinct(destination, file);
    pastRun.protectFrom(destination);
    Optimization unmeasured = Optimization.of(analysis);
    Optimization measured = pastRun.apply(unmeasured).orElseGet(() -> measure(unmeasured));
    Profile profile = measured.profile();
    Advisor advisor = measured.advisor();
    try (Writes writes = new Writes()) {
      writes.write(destination, profile.toBytes(), destination);
      PrintWriter out = spec.commandLine().getOut();
      if (json) {
        out.print(new String(profile.toBytes(), StandardCharsets.UTF_8));
        advisor.hangs().forEach(hang -> spec.commandLine().getErr().println(AdviceText.line(hang)));
      } else {
        Map<Step, String> notRun =
            pastRun.file().isPresent()
                ? Collections.emptyMap()
                : Profiler.notRun(analysis, run.settings(Progress.NONE), profile);
        new ProfileTable(analysis, profile).print(out, notRun);
        AdviceText.both(advisor).forEach(out::println);
        out.println("Wrote " + destination);
      }
      return Main.finish(out, writes);
    }
  }

  private Optimization measure(Optimization optimization) {
    try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr())) {
      RunSettings settings = run.settings(bar);
      try (Pipeline pipeline = new Pipeline(() -> new ChildEngine(run.requirePdi()))) {
        return pipeline.measure(optimization, settings);
      }
    }
  }
}
