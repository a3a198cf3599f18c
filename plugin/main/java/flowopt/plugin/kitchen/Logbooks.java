package flowopt.plugin.kitchen;

import com.google.common.collect.MapMaker;
import flowopt.optimizer.auto.FlowText;
import flowopt.optimizer.auto.Logbook;
import flowopt.optimizer.auto.Occasion;
import flowopt.plugin.memory.ExactXml;
import flowopt.profile.night.Night;
import flowopt.profile.store.KettleHome;
import flowopt.profile.store.Store;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Consumer;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.core.vfs.KettleVFS;
import org.pentaho.di.core.xml.XMLFormatter;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepMeta;

/** Finds what the store holds of a transformation in Kettle's memory. */
final class Logbooks {
  /** By identity, since two loads of one file are equal. */
  private static final ConcurrentMap<TransMeta, String> FIRST_KEYS =
      new MapMaker().weakKeys().makeMap();

  private Logbooks() {}

  /** The folder is the value of FLOWOPT_STORE; the variables are those that the steps will see. */
  static Logbook of(TransMeta meta, VariableSpace variables, String folder, Consumer<String> log)
      throws KettleException {
    Store store = new Store(storeFolder(folder));
    String name = Const.NVL(meta.getName(), "unnamed");
    // Pan gives a path where a job gives a URL.
    String place =
        meta.getFilename() == null || meta.getRepository() != null
            ? identity(meta)
            : KettleVFS.getFileObject(meta.getFilename(), meta).getName().getFriendlyURI();
    String xml = ExactXml.of(meta);
    StringBuilder steps = new StringBuilder();
    for (StepMeta step : meta.getSteps()) {
      steps.append(step.getXML());
    }
    FlowText text = new FlowText(name, xml, steps.toString());
    // Some steps fill in their settings as they run. That is no edit, and must not void the plan.
    String key = text.key();
    boolean asLoaded = FIRST_KEYS.computeIfAbsent(meta, first -> key).equals(key);
    Path entry = store.entry(name, asLoaded ? place : place + key);
    Occasion occasion = new Occasion(text, settled(meta, variables), logsEachStep(meta), place);
    return new Logbook(store, entry, occasion, log);
  }

  /** For the value of FLOWOPT_STORE. */
  static Path storeFolder(String setting) {
    return setting.isEmpty()
        ? Paths.get(Const.getKettleDirectory(), "flowopt")
        : KettleHome.storeAt(setting);
  }

  /** A cold JVM takes a tenth of a second over these. */
  static void loadClasses() {
    XMLFormatter.format("<transformation><info/></transformation>");
    Logbook.loadClasses();
    new Night().toBytes();
    StepWatch.cpuNanos(Thread.currentThread());
  }

  /** Tells transformations apart within one process, and costs next to nothing. */
  static String identity(TransMeta meta) {
    String repository = meta.getRepository() == null ? "" : meta.getRepository().getName();
    return String.join(
        "\n",
        repository,
        String.valueOf(meta.getRepositoryDirectory()),
        meta.getFilename(),
        meta.getName());
  }

  /** Steps read the run's variables, but their number of copies is read from the TransMeta's. */
  private static Map<String, String> settled(TransMeta meta, VariableSpace run) {
    Map<String, String> values = new HashMap<>();
    for (String name : run.listVariables()) {
      String value = run.getVariable(name);
      String other = meta.getVariable(name);
      if (value != null) {
        // A reference to itself is one that the analysis can never resolve.
        boolean agreed = other == null || other.equals(value);
        values.put(name, agreed ? run.environmentSubstitute(value) : "${" + name + "}");
      }
    }
    return values;
  }

  private static boolean logsEachStep(TransMeta meta) {
    return meta.getStepLogTable().isDefined()
        || meta.getPerformanceLogTable().isDefined()
        || meta.getChannelLogTable().isDefined()
        || meta.getMetricsLogTable().isDefined();
  }
}
