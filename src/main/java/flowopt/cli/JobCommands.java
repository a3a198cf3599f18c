package flowopt.cli;

import flowopt.BadInputException;
import flowopt.Writes;
import flowopt.analysis.Analysis;
import flowopt.job.FlowPlan;
import flowopt.job.FlowPlan.Planner;
import flowopt.job.JobProfile;
import flowopt.job.JobTree;
import flowopt.job.copy.FolderHabits;
import flowopt.job.copy.TreeCopy;
import flowopt.job.log.JobLog;
import flowopt.ktr.JobFile;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Pipeline;
import flowopt.optimizer.Response;
import flowopt.optimizer.auto.Logbook;
import flowopt.profile.engine.Pdi;
import flowopt.profile.store.KettleHome;
import flowopt.report.job.JobJson;
import flowopt.report.job.JobPage;
import flowopt.report.job.PlanText;
import flowopt.report.job.ProfileText;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** What {@code profile}, {@code explain} and {@code optimize} do with a job. None runs it. */
final class JobCommands {
  /** They name a step or the costs of one transformation. */
  private static final List<String> FOR_ONE_FLOW =
      Arrays.asList("--before", "--pin", "--assume", "--save-marks", "--run", "--profile");

  /** A command's way through the pipeline, for runs that get these values. */
  interface Route {
    Response run(Path file, Optimization optimization, Map<String, String> values, ProgressBar bar);
  }

  private final CommandSpec spec;
  private final JobTree tree;
  private final ParameterOptions parameters;
  private final ReportOption report;
  private final boolean json;

  JobCommands(
      CommandSpec spec, Path file, ParameterOptions parameters, ReportOption report, boolean json) {
    this.spec = spec;
    this.parameters = parameters;
    this.report = report;
    this.json = json;
    FOR_ONE_FLOW.forEach(this::refuse);
    report.prepare(file);
    tree = JobTree.of(JobFile.read(file), parameters.values(), KettleHome.properties());
  }

  private void refuse(String option) {
    if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
      throw new BadInputException(
          option + " is for one transformation; leave it out, or name a .ktr of the job");
    }
  }

  int profile(PastRunOptions pastRun) {
    refuse("--output");
    report.protect(pastRun.file());
    JobProfile profile =
        pastRun
            .file()
            .map(
                file ->
                    pastRun.isLog()
                        ? new JobProfile(tree, JobLog.read(tree, file), Optional.of(file))
                        : JobProfile.recorded(tree, file))
            .orElseGet(() -> JobProfile.recorded(tree).orElseThrow(this::notRecorded));
    try (Writes writes = new Writes()) {
      report.write(() -> JobPage.of(profile), writes);
      print(
          json ? Collections.singletonList(JobJson.of(profile)) : new ProfileText(profile).lines());
      if (!json) {
        print(Collections.singletonList("Next, 'flowopt explain' says what would make it faster."));
      }
      return Main.finish(spec.commandLine().getOut(), writes);
    }
  }

  private BadInputException notRecorded() {
    return new BadInputException(
        tree.job().source()
            + ": has no recorded run in "
            + tree.store()
            + "; run it once with -param:FLOWOPT_MODE=record, or name Kitchen's log with --log");
  }

  int explain(PlanOptions planning) {
    Route route =
        (file, optimization, values, bar) ->
            Pipeline.withoutRuns(withKnownCosts(planning, optimization, file));
    Planner planner = planner(planning, route, false);
    List<FlowPlan> plans = new ArrayList<>();
    tree.transformations().keySet().forEach(file -> plans.add(new FlowPlan(tree, file, planner)));
    try (Writes writes = new Writes()) {
      return show(plans, null, writes);
    }
  }

  private Optimization withKnownCosts(PlanOptions planning, Optimization optimization, Path file) {
    Analysis analysis = optimization.analysis();
    return Logbook.lastRunOf(analysis.flow(), tree.store())
        .filter(run -> !planning.namesCosts())
        .map(run -> optimization.withProfile(run.profile(analysis), CostSource.RECORDED))
        .orElseGet(() -> planning.orRecorded(optimization, file));
  }

  /** Marks says whether the route gives a flow with database steps the accelerator's mark. */
  int optimize(
      PlanOptions planning, @Nullable Path folder, Optional<Pdi> pdi, Route route, boolean marks) {
    if (folder == null) {
      throw new BadInputException("a job's copy needs a folder; name one with -o");
    }
    Planner planner = planner(planning, route, marks);
    TreeCopy copy =
        new TreeCopy(
            tree, folder, pdi.map(Pdi::home).map(FolderHabits::of).orElse(FolderHabits.CURRENT));
    Map<Path, FlowPlan> plans = new LinkedHashMap<>();
    PrintWriter progress = spec.commandLine().getErr();
    for (Path file : copy.transformations()) {
      if (marks) {
        progress.println(
            tree.relative(file)
                + " ("
                + (plans.size() + 1)
                + " of "
                + copy.transformations().size()
                + ")");
        progress.flush();
      }
      plans.put(file, new FlowPlan(tree, file, planner));
    }
    try (Writes writes = new Writes()) {
      copy.write(file -> Objects.requireNonNull(plans.get(file)).flow(), writes);
      return show(new ArrayList<>(plans.values()), copy, writes);
    }
  }

  private Planner planner(PlanOptions planning, Route route, boolean marks) {
    refuse("--recorded");
    report.protect(planning.profileFile());
    planning.requireValid();
    return new Planner() {
      @Override
      public Optimization open(
          Path file, Map<String, String> settled, Map<String, String> expected) {
        return planning.open(parameters.analyse(file, settled, expected));
      }

      @Override
      public Response run(Path file, Optimization optimization, Map<String, String> values) {
        try (ProgressBar bar = ProgressBar.planning(spec.commandLine().getErr())) {
          return route.run(file, optimization, values, bar);
        }
      }

      @Override
      public boolean marks() {
        return marks;
      }
    };
  }

  private int show(List<FlowPlan> plans, @Nullable TreeCopy copy, Writes writes) {
    PlanText text = new PlanText(tree, plans, copy);
    report.write(() -> JobPage.of(tree, text), writes);
    if (json) {
      print(Collections.singletonList(JobJson.of(tree, plans, copy == null ? null : copy.job())));
    } else {
      print(text.lines());
      if (copy != null) {
        print(Arrays.asList("", "Wrote " + copy.job(), "Next, run it in place of the original."));
      }
    }
    return Main.finish(spec.commandLine().getOut(), writes);
  }

  private void print(List<String> lines) {
    lines.forEach(spec.commandLine().getOut()::println);
  }
}
