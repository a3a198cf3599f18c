package flowopt.plugin.kitchen;

import flowopt.plugin.steps.LocalKettle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Result;
import org.pentaho.di.core.annotations.JobEntry;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.extension.ExtensionPoint;
import org.pentaho.di.core.extension.ExtensionPointPluginType;
import org.pentaho.di.core.logging.KettleLogStore;
import org.pentaho.di.core.plugins.JobEntryPluginType;
import org.pentaho.di.job.Job;
import org.pentaho.di.job.JobMeta;
import org.pentaho.di.repository.Repository;

/** A job that has run on real Kettle in this JVM, with the hook and the job entry registered. */
record LocalJob(Job job, Result result, String log) {
  private static boolean registered;

  static synchronized void start() throws KettleException {
    LocalKettle.start();
    if (!registered) {
      registered = true;
      for (Class<?> hook : List.of(RunHook.class, RunHook.Start.class, RunHook.JobStart.class)) {
        ExtensionPointPluginType.getInstance()
            .handlePluginAnnotation(
                hook, hook.getAnnotation(ExtensionPoint.class), new ArrayList<>(), true, null);
      }
      Class<?> entry = OptimizeEntry.class;
      JobEntryPluginType.getInstance()
          .handlePluginAnnotation(
              entry, entry.getAnnotation(JobEntry.class), new ArrayList<>(), true, null);
    }
  }

  /** The variables are NAME=VALUE. */
  static LocalJob run(Path file, String... variables) throws KettleException {
    start();
    return run(new JobMeta(file.toString(), null), null, variables);
  }

  static LocalJob run(JobMeta meta, @Nullable Repository repository, String... variables) {
    for (String variable : variables) {
      meta.setVariable(variable.split("=", 2)[0], variable.split("=", 2)[1]);
    }
    Job job = new Job(repository, meta);
    job.shareVariablesWith(meta);
    int firstLine = KettleLogStore.getLastBufferLineNr();
    job.run();
    StringBuffer log =
        KettleLogStore.getAppender().getBuffer(job.getLogChannelId(), false, firstLine);
    return new LocalJob(job, job.getResult(), log.toString());
  }

  boolean succeeded() {
    return result.getResult() && result.getNrErrors() == 0;
  }
}
