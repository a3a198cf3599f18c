package flowopt.plugin.kitchen;

import flowopt.BadInputException;
import flowopt.RunFailedException;
import flowopt.Writes;
import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.ktr.Variables;
import flowopt.optimizer.CostSource;
import flowopt.optimizer.Explanation;
import flowopt.optimizer.Optimization;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Pipeline;
import flowopt.optimizer.Request;
import flowopt.optimizer.Response;
import flowopt.optimizer.Site;
import flowopt.plugin.engine.RunningPdi;
import flowopt.profile.Profile;
import flowopt.profile.engine.ChildEngine;
import flowopt.profile.log.KettleLog;
import flowopt.profile.sample.RunSettings;
import flowopt.profile.sample.SharedSteps;
import flowopt.report.Audience;
import flowopt.report.HtmlReport;
import flowopt.report.OutcomeText;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.Result;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.vfs.KettleVFS;
import org.pentaho.di.shared.SharedObjects;
import org.pentaho.di.trans.TransMeta;

/** One execution of the job entry: the pipeline of {@code flowopt optimize}, on a job's terms. */
final class OptimizeTask {
  private final OptimizeEntry entry;
  private final Result jobResult;
  private final Shelf shelf;

  OptimizeTask(OptimizeEntry entry, Result jobResult) throws KettleException {
    this.entry = entry;
    this.jobResult = jobResult;
    String name = get(Setting.TRANSFORMATION);
    shelf =
        get(Setting.LOCATION).equals("file")
            ? new FileShelf(entry, jobResult, name, get(Setting.RESULT))
            : new RepositoryShelf(entry.getRepository(), name, get(Setting.RESULT));
  }

  private String get(Setting setting) {
    return entry.resolved(setting, entry);
  }

  /** The result is written even if nothing changes, so that a later entry can always run it. */
  void run() throws KettleException, IOException {
    Flow flow = shelf.read();
    VfsFile report = get(Setting.REPORT).isEmpty() ? null : new VfsFile(get(Setting.REPORT), entry);
    if (report != null) {
      report.prepare();
    }
    Map<String, String> variables = variablesOf(flow);
    Analysis analysis =
        withSharedStepsPinned(Site.analyse(flow, variables, RunningPdi.properties()));
    Optimization optimization =
        withCosts(Optimization.of(analysis).withAlgorithm(get(Setting.OPTIMIZER)));
    RunSettings settings =
        RunSettings.DEFAULT
            .withParameters(variables)
            .withProgress((task, done, step) -> failIfStopped(flow));
    try (Pipeline pipeline = new Pipeline(() -> new ChildEngine(RunningPdi.locate()))) {
      OptimizeMemory memory =
          new OptimizeMemory(
              entry,
              shelf,
              analysis,
              variables,
              () -> measures() ? pipeline.glance(analysis, settings) : optimization.profile());
      // Without runs, planning takes no longer than finding out whether it is needed.
      boolean runs = measures() || checks();
      if (runs && (report == null || report.exists()) && memory.resultHolds()) {
        keepResult(report);
        return;
      }
      Response response = pipeline.run(request(optimization, settings));
      write(flow, response, report);
      if (runs) {
        memory.keep(response.outcome());
      }
    }
  }

  private void keepResult(@Nullable VfsFile report) {
    if (report != null) {
      report.listIn(jobResult, entry);
    }
    shelf.keepResult();
    entry.logBasic(Messages.get("Entry.Kept", shelf.resultName()));
  }

  private void write(Flow flow, Response response, @Nullable VfsFile report)
      throws KettleException, IOException {
    Outcome outcome = response.outcome();
    try (Writes writes = new Writes()) {
      if (report != null) {
        byte[] page = HtmlReport.of(new Explanation(outcome), Audience.JOB);
        report.write(page, report, entry, jobResult, writes);
      }
      if (!response.isUsable()) {
        // A failed check is worth a report too.
        writes.keep();
      }
      String written = shelf.write(response.flow());
      writes.keep();
      Audience.JOB.reword(OutcomeText.lines(outcome)).stream()
          .filter(line -> !line.isEmpty())
          .forEach(entry::logBasic);
      entry.logBasic(Messages.get("Entry.Wrote", written));
    }
    if (!shelf.isBesideOriginal() && flow.namesOwnFolder()) {
      entry.logBasic(Messages.get("Entry.OtherFolder"));
    }
  }

  /** Only Kettle knows the variables in a name that the flow gives. */
  private Analysis withSharedStepsPinned(Analysis analysis) throws KettleException, IOException {
    String name = analysis.flow().xml().text(SharedSteps.FILE_TAG);
    name =
        SharedObjects.createFilename(
            name.isEmpty() ? name : shelf.load().environmentSubstitute(name));
    if (!KettleVFS.fileExists(name, entry)) {
      return analysis;
    }
    VfsFile file = new VfsFile(name, entry);
    return SharedSteps.pin(analysis, file.toString(), file.read(), entry::logBasic);
  }

  private boolean measures() {
    return get(Setting.COSTS).equals("measure");
  }

  private boolean checks() {
    return get(Setting.CHECK).equals("Y");
  }

  private Request request(Optimization optimization, RunSettings settings) {
    Request request =
        Request.toPlan(optimization).withSettings(settings).checking(checks()).accelerating(true);
    return measures()
        ? request.measuring().tuningFor(checks() ? Request.TUNING_TIME : Duration.ZERO)
        : request;
  }

  private Optimization withCosts(Optimization optimization) throws KettleException, IOException {
    Analysis analysis = optimization.analysis();
    switch (get(Setting.COSTS)) {
      case "recorded":
        return optimization.withProfile(recorded(analysis), CostSource.RECORDED);
      case "profile":
        return optimization.withProfile(
            stored(analysis.flow(), costsFile()), CostSource.profile(costsFile().toString()));
      case "log":
        VfsFile file = costsFile();
        try (InputStream log = file.open()) {
          return optimization.withProfile(
              KettleLog.read(analysis, file.toString(), log), CostSource.log(file.toString()));
        }
      default:
        return optimization;
    }
  }

  private VfsFile costsFile() throws KettleException {
    VfsFile file = new VfsFile(get(Setting.COSTS_FILE), entry);
    for (Setting output : new Setting[] {Setting.RESULT, Setting.REPORT}) {
      if (!get(output).isEmpty()) {
        new VfsFile(get(output), entry).requireDistinct(file);
      }
    }
    return file;
  }

  private static Profile stored(Flow flow, VfsFile file) throws IOException {
    Profile profile = Profile.parse(file.toString(), file.read());
    if (profile.staleOrMissing(flow).size() == flow.steps().size()) {
      throw new BadInputException(Messages.get("Problem.Misfit", file.toString(), flow.source()));
    }
    return profile;
  }

  private Profile recorded(Analysis analysis) throws KettleException {
    TransMeta meta = shelf.load();
    return Logbooks.of(meta, entry, RunHook.variable(entry, RunHook.STORE), line -> {})
        .profile(analysis)
        .orElseThrow(
            () -> new BadInputException(Messages.get("Problem.NoRuns", analysis.flow().source())));
  }

  /** What the job has for the flow's parameters and variables. A run finds its folder itself. */
  private Map<String, String> variablesOf(Flow flow) {
    Set<String> names = Variables.namedIn(flow.xml().toString());
    flow.xml().all("info/parameters/parameter").forEach(each -> names.add(each.text("name")));
    names.add(Const.KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO);
    Map<String, String> values = new HashMap<>();
    for (String name : names) {
      String value = Const.NVL(entry.environmentSubstitute(entry.getVariable(name)), "");
      if (!value.isEmpty() && !name.startsWith(Const.INTERNAL_VARIABLE_PREFIX + ".")) {
        values.put(name, value);
      }
    }
    return values;
  }

  private void failIfStopped(Flow flow) {
    if (entry.getParentJob().isStopped()) {
      throw new RunFailedException(Messages.get("Problem.Stopped", flow.source()));
    }
  }
}
