package flowopt.cli;

import flowopt.RunFailedException;
import flowopt.analysis.Analysis;
import flowopt.optimizer.Optimization;
import flowopt.profile.check.Verdict;
import flowopt.profile.check.Verifier;
import flowopt.profile.engine.ChildEngine;
import flowopt.profile.engine.Engine;
import flowopt.profile.sample.RunSettings;
import flowopt.report.AdviceText;
import flowopt.report.VerdictReport;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "verify",
    description =
        "Runs two transformations, compares what every target would get, and times them."
            + " Touches no target.")
final class VerifyCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "A.ktr", description = "The transformation to keep to.")
  private Path first;

  @Parameters(index = "1", paramLabel = "B.ktr", description = "The one to check against it.")
  private Path second;

  @Option(names = "--json", description = "Prints the result as JSON.")
  private boolean json;

  @Mixin private RunOptions run;

  @Override
  public Integer call() {
    Analysis a = run.analyse(first);
    Analysis b = run.analyse(second);
    Verdict verdict;
    try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr())) {
      RunSettings settings = run.settings(bar);
      try (Engine engine = new ChildEngine(run.requirePdi())) {
        verdict = new Verifier(engine, settings).verifyAndTime(a, b);
      }
    }
    PrintWriter out = spec.commandLine().getOut();
    List<String> hangs = new ArrayList<>();
    for (Analysis each : Arrays.asList(a, b)) {
      Optimization.of(each)
          .advisor()
          .hangs()
          .forEach(hang -> hangs.add(each.flow().source() + ": " + AdviceText.line(hang)));
    }
    if (json) {
      out.println(VerdictReport.json(verdict, hangs));
    } else {
      hangs.forEach(out::println);
    }
    if (verdict.failure().isPresent()) {
      Path failed = verdict.outcome() == Verdict.Outcome.FIRST_FAILS ? first : second;
      throw new RunFailedException(failed + ": " + verdict.failure().get());
    }
    if (!json) {
      VerdictReport.lines(verdict).forEach(out::println);
    }
    // Without rounds, the times are of one run each, of which the first was cold.
    if (!json && verdict.rounds().isPresent()) {
      out.println(VerdictReport.timing(first.toString(), verdict.first()));
      out.println(VerdictReport.timing(second.toString(), verdict.second()));
      out.println(VerdictReport.speed(second.toString(), verdict.rounds().get()));
    }
    if (!verdict.foundNoFault()) {
      return Main.FAILED;
    }
    return verdict.outcome() == Verdict.Outcome.SAME ? Main.DONE : Main.UNCHECKED;
  }
}
