package flowopt.plugin.engine;

import flowopt.plugin.engine.database.ConnectionHook;
import flowopt.plugin.engine.database.DatabaseGuard;
import flowopt.plugin.engine.database.OpenConnection;
import flowopt.plugin.steps.StepRegistration;
import flowopt.profile.run.Activity;
import flowopt.profile.run.Failure;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.pentaho.di.core.DBCache;
import org.pentaho.di.core.KettleClientEnvironment;
import org.pentaho.di.core.KettleEnvironment;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.logging.KettleLogStore;
import org.pentaho.di.i18n.LanguageChoice;
import org.pentaho.di.metastore.MetaStoreConst;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.metastore.api.exceptions.MetaStoreException;
import org.pentaho.metastore.stores.delegate.DelegatingMetaStore;

/** Starts Kettle as Pan does, and runs one request after another in it. */
final class Runner {
  private final Consumer<Activity> activity;
  private final DelegatingMetaStore metaStore = new DelegatingMetaStore();
  private final ErrorLog errors = new ErrorLog();
  private final Recordings recordings = new Recordings();
  private final Map<String, Survey> surveys = new HashMap<>();

  Runner(Consumer<Activity> activity) {
    this.activity = activity;
    for (String name : Arrays.asList("KETTLE_HOME", "KETTLE_JNDI_ROOT", "KETTLE_PLUGIN_PACKAGES")) {
      String value = System.getenv(name);
      if (value != null) {
        System.setProperty(name, value);
      }
    }
    try {
      KettleClientEnvironment.getInstance().setClient(KettleClientEnvironment.ClientType.PAN);
      KettleEnvironment.init();
      StepRegistration.addIfMissing();
      ConnectionHook.register();
      Locale.setDefault(LanguageChoice.getInstance().getDefaultLocale());
      // With none active it is only read. Kitchen names one that is not there, which 8.1 fails on.
      metaStore.addMetaStore(MetaStoreConst.openLocalPentahoMetaStore());
    } catch (KettleException | MetaStoreException e) {
      throw new IllegalStateException(e);
    }
    // Only now, since kettle.properties has overwritten the system properties.
    System.setProperty(Loader.RUN_HOOK_MODE, Loader.RUN_HOOK_OFF);
    KettleLogStore.getAppender().addLoggingEventListener(errors);
  }

  RunResult run(RunRequest request) {
    errors.clear();
    // It would serve one flow the columns that another's query of the same text had.
    DBCache.getInstance().clear(null);
    TransMeta flow;
    try {
      flow = Loader.load(request, metaStore);
    } catch (KettleException | RuntimeException | StackOverflowError e) {
      return RunResult.failed(new Failure(Failure.Kind.LOAD, null));
    }
    for (StepMeta step : flow.getTransHopSteps(false)) {
      if (step.isMissing()) {
        return RunResult.failed(new Failure(Failure.Kind.MISSING_PLUGIN, step.getName()));
      }
    }
    if (request.mode == RunRequest.Mode.LOAD) {
      return new RunResult();
    }
    Run run = newRun(flow, request);
    DatabaseGuard guard = new DatabaseGuard(flow, run);
    RunResult result;
    StallWatch watch = new StallWatch(run);
    try {
      result = execute(flow, run, guard);
    } finally {
      watch.close();
    }
    OpenConnection.endReaders();
    result.refused.putAll(guard.refused());
    return result;
  }

  private Run newRun(TransMeta flow, RunRequest request) {
    if (request.mode == RunRequest.Mode.SURVEY) {
      return new SurveyRun(flow, request, activity, surveys);
    }
    if (request.mode == RunRequest.Mode.STAGED) {
      return new StagedRun(flow, request, activity, surveys);
    }
    // Profiling is over, and a check needs the memory.
    surveys.clear();
    return new LiveRun(flow, request, activity, recordings);
  }

  private RunResult execute(TransMeta flow, Run run, DatabaseGuard guard) {
    try {
      run.setMetaStore(metaStore);
      run.setVariables();
      guard.judgeUrls();
      if (!guard.refused().isEmpty()) {
        return new RunResult();
      }
      run.prepare();
      RunResult result = run.runSteps();
      return run.getErrors() > 0 && result.failure == null
          ? RunResult.failed(errors.explain(run, Failure.Kind.OTHER))
          : result;
    } catch (KettleException | RuntimeException | StackOverflowError e) {
      return RunResult.failed(errors.explain(run, Failure.Kind.START));
    } catch (OutOfMemoryError e) {
      return RunResult.failed(new Failure(Failure.Kind.MEMORY, null));
    } finally {
      KettleLogStore.discardLines(run.getLogChannelId(), true);
      KettleLogStore.discardLines(flow.getLogChannelId(), true);
    }
  }
}
