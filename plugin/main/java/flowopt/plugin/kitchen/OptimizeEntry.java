package flowopt.plugin.kitchen;

import flowopt.BadInputException;
import flowopt.report.Audience;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.cluster.SlaveServer;
import org.pentaho.di.core.CheckResult;
import org.pentaho.di.core.CheckResultInterface;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.Result;
import org.pentaho.di.core.annotations.JobEntry;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleXMLException;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.job.JobMeta;
import org.pentaho.di.job.entry.JobEntryBase;
import org.pentaho.di.job.entry.JobEntryInterface;
import org.pentaho.di.repository.ObjectId;
import org.pentaho.di.repository.Repository;
import org.pentaho.metastore.api.IMetaStore;
import org.w3c.dom.Node;

/** The job entry "Optimize transformation": its settings, and how Kettle stores and calls it. */
@JobEntry(
    id = OptimizeEntry.ID,
    name = "Entry.Name",
    description = "Entry.Description",
    image = "flowopt/plugin/kitchen/optimize.svg",
    categoryDescription = "i18n:org.pentaho.di.job:JobCategory.Category.General",
    i18nPackageName = Messages.PACKAGE)
public class OptimizeEntry extends JobEntryBase implements JobEntryInterface {
  static final String ID = "FlowoptOptimize";

  private static final String VERSION_TAG = "format_version";
  private static final String VERSION = "1";

  /** Replaced whole and never changed, so that clones may share it. */
  private Map<Setting, String> settings = new EnumMap<>(Setting.class);

  private interface Source<E extends Exception> {
    @Nullable String read(String tag) throws E;
  }

  public OptimizeEntry() {
    super("", "");
    setPluginId(ID);
  }

  /** As the user wrote it. */
  String get(Setting setting) {
    return Const.NVL(settings.get(setting), setting.fallback());
  }

  void set(Setting setting, String value) {
    Map<Setting, String> changed = new EnumMap<>(settings);
    changed.put(setting, value);
    settings = changed;
  }

  /** With its variables filled in, and in the spelling of its choices. */
  String resolved(Setting setting, VariableSpace space) {
    String value = Const.NVL(space.environmentSubstitute(get(setting)), setting.fallback()).trim();
    return setting.choices().stream().filter(value::equalsIgnoreCase).findFirst().orElse(value);
  }

  /** The first thing wrong with the settings. Before a run, a variable may still get a value. */
  Optional<String> problem(VariableSpace space, boolean running) {
    String costs = resolved(Setting.COSTS, space);
    for (Setting setting : Setting.values()) {
      String value = resolved(setting, space);
      boolean open = value.contains("${");
      boolean needed =
          setting == Setting.TRANSFORMATION || (setting == Setting.COSTS_FILE && readsFile(costs));
      if (needed && value.isEmpty()) {
        return Optional.of(Messages.get("Problem.Empty", setting.label()));
      }
      if (open && running && (needed || setting != Setting.COSTS_FILE)) {
        return Optional.of(Messages.get("Problem.Variable", setting.label(), get(setting)));
      }
      if (!open && !setting.choices().isEmpty() && !setting.choices().contains(value)) {
        String choices = String.join(", ", setting.choices());
        return Optional.of(Messages.get("Problem.Choice", setting.label(), value, choices));
      }
      if (!open && setting == Setting.REPORT && !value.matches("(?is)(.*\\.html?)?")) {
        return Optional.of(Messages.get("Problem.Report"));
      }
    }
    return Optional.empty();
  }

  static boolean readsFile(String costs) {
    return costs.equals("profile") || costs.equals("log");
  }

  @Override
  public Result execute(Result result, int number) {
    result.setResult(false);
    result.setNrErrors(1);
    try {
      Optional<String> problem = problem(this, true);
      if (problem.isPresent()) {
        throw new BadInputException(problem.get());
      }
      new OptimizeTask(this, result).run();
      result.setResult(true);
      result.setNrErrors(0);
    } catch (KettleException | IOException | RuntimeException e) {
      logError(Audience.JOB.reword(Failures.describe(e)));
      logDebug(Const.getStackTracker(e));
    }
    return result;
  }

  @Override
  public boolean evaluates() {
    return true;
  }

  @Override
  public void check(
      List<CheckResultInterface> remarks,
      JobMeta job,
      VariableSpace space,
      Repository repository,
      IMetaStore store) {
    Optional<String> problem = problem(job, false);
    int type = problem.isPresent() ? CheckResult.TYPE_RESULT_ERROR : CheckResult.TYPE_RESULT_OK;
    remarks.add(new CheckResult(type, problem.orElse(Messages.get("Problem.None")), this));
  }

  @Override
  public String getXML() {
    StringBuilder xml = new StringBuilder(super.getXML());
    xml.append(XMLHandler.addTagValue(VERSION_TAG, VERSION));
    for (Setting setting : Setting.values()) {
      xml.append(XMLHandler.addTagValue(setting.tag(), get(setting)));
    }
    return xml.toString();
  }

  @Override
  public void loadXML(
      Node entry,
      List<DatabaseMeta> databases,
      List<SlaveServer> servers,
      Repository repository,
      IMetaStore store)
      throws KettleXMLException {
    super.loadXML(entry, databases, servers);
    load(tag -> XMLHandler.getTagValue(entry, tag));
  }

  @Override
  public void loadRep(
      Repository repository,
      IMetaStore store,
      ObjectId entry,
      List<DatabaseMeta> databases,
      List<SlaveServer> servers)
      throws KettleException {
    load(tag -> repository.getJobEntryAttributeString(entry, tag));
  }

  private <E extends Exception> void load(Source<E> source) throws E, KettleXMLException {
    String version = Const.NVL(source.read(VERSION_TAG), VERSION);
    if (!version.equals(VERSION)) {
      throw new KettleXMLException(Messages.get("Problem.Version", getName(), version));
    }
    for (Setting setting : Setting.values()) {
      set(setting, Const.NVL(source.read(setting.tag()), ""));
    }
  }

  @Override
  public void saveRep(Repository repository, IMetaStore store, ObjectId job)
      throws KettleException {
    repository.saveJobEntryAttribute(job, getObjectId(), VERSION_TAG, VERSION);
    for (Setting setting : Setting.values()) {
      repository.saveJobEntryAttribute(job, getObjectId(), setting.tag(), get(setting));
    }
  }
}
