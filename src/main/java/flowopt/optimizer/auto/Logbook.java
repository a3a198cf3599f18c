package flowopt.optimizer.auto;

import flowopt.BadInputException;
import flowopt.UserFiles;
import flowopt.analysis.Analysis;
import flowopt.ktr.Flow;
import flowopt.ktr.Names;
import flowopt.profile.Profile;
import flowopt.profile.store.KettleHome;
import flowopt.profile.store.RecordedRun;
import flowopt.profile.store.Store;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run's dealings with the store. The entry is read again when the run ends, since parallel runs
 * may have written it. If a method throws, the original must run or has run; nothing else is lost.
 */
public final class Logbook {
  private final Store store;
  private final Path entry;
  private final Occasion occasion;
  private final String key;
  private final Consumer<String> log;
  private @Nullable StoredPlan running;

  private boolean toldOfLoss;

  /** Turns a plan's XML into what will run. It throws if it cannot. */
  public interface Installer {
    /** Throws unless the unchanged XML loads into exactly the settings that it was written from. */
    default void rehearse(String xml) throws Exception {}

    /** Changes with the settings, also with those that the XML does not show. */
    default String fingerprint() {
      return "";
    }

    void install(String xml) throws Exception;
  }

  public Logbook(Store store, Path entry, Occasion occasion, Consumer<String> log) {
    this.store = store;
    this.entry = entry;
    this.occasion = occasion;
    this.key = occasion.text.key();
    this.log = log;
  }

  /** Does nothing but make the first real use quicker. */
  public static void loadClasses() {
    FlowText text = new FlowText("", "<info></info><order/>");
    History history = History.of(text.key());
    history.decision = new History.Decision();
    history.decision.plan = new StoredPlan();
    History.parse("", history.toBytes());
  }

  /** The profile of the flow in its original order, from a file of the store. */
  public static Profile profileIn(Path file, Analysis analysis) {
    RecordedRun run =
        History.parse(file.toString(), UserFiles.read(file))
            .flatMap(History::figures)
            .orElseThrow(
                () ->
                    new BadInputException(
                        file + ": holds no recorded run; name a .runs.json file of the store"));
    for (String step : run.steps.keySet()) {
      if (!analysis.flow().find(step).isPresent()) {
        throw new BadInputException(
            file
                + ": has a step "
                + Names.quote(step)
                + " that "
                + analysis.flow().source()
                + " lacks; record that file as it is now");
      }
    }
    return run.profile(analysis);
  }

  /**
   * The last whole run in the original order that the store has of a local file. Empty if the file
   * has been saved since.
   */
  public static Optional<RecordedRun> lastRunOf(Flow flow, Path storeFolder) {
    File file = new File(flow.source());
    if (!file.isFile()) {
      return Optional.empty();
    }
    Store store = new Store(storeFolder);
    String name = flow.xml().text("info/name");
    String label = name.isEmpty() ? "unnamed" : name;
    String url = KettleHome.url(file.toPath());
    Path entry =
        store.entry(label, Files.exists(store.entry(label, url)) ? url : KettleHome.plain(url));
    return store
        .read(entry)
        .filter(bytes -> entry.toFile().lastModified() >= file.lastModified())
        .flatMap(bytes -> History.parse(entry.toString(), bytes))
        .flatMap(History::figures)
        .filter(run -> run.steps.keySet().stream().allMatch(step -> flow.find(step).isPresent()));
  }

  /** As {@link #profileIn}; empty unless the flow has been recorded as it is now. */
  public Optional<Profile> profile(Analysis analysis) {
    return read().figures().map(run -> run.profile(analysis));
  }

  /** Installs the best plan for what earlier runs measured, if there is one. */
  public void start(Installer installer) throws Exception {
    History history = read();
    try {
      Autopilot autopilot = new Autopilot(occasion, history, log);
      boolean changed = !installer.fingerprint().equals(history.reloaded);
      if (changed) {
        installer.rehearse(occasion.text.xml());
        history.reloaded = installer.fingerprint();
      }

      changed |= autopilot.prepare();
      StoredPlan plan = autopilot.choose().orElse(null);
      if (changed) {
        tryToWrite(history);
      }
      if (plan != null) {
        installer.install(plan.applyTo(occasion.text).xml());
        running = plan;
        log.accept(
            String.format(
                Locale.ROOT, "Running a plan with %.2fx less work, in memory:", plan.gain));
        for (String move : plan.moves) {
          log.accept("  " + move);
        }
      }
    } catch (Exception e) {
      // Whatever in the entry caused this must not cause it every night.
      tryToWrite(History.of(key));
      throw e;
    }
  }

  /** Whether {@link #start} installed a plan. */
  public boolean runsPlan() {
    return running != null;
  }

  /** Keeps the run's figures and, if asked, decides about the next run. Says if that has a plan. */
  public boolean finish(RecordedRun run, boolean decide) {
    History history = read();
    history.runs++;
    history.lastRunWasOriginal = running == null;
    history.original = running == null ? run : history.original;
    try {
      Autopilot autopilot = new Autopilot(occasion, history, log);
      if (running != null) {
        autopilot.ranPlan(running.id, run);
      } else if (decide) {
        autopilot.ranOriginal(run);
      }
    } catch (RuntimeException e) {
      tryToWrite(History.of(key));
      throw e;
    }
    store.write(entry, history.toBytes());
    return history.decision != null && history.decision.plan != null;
  }

  /** The run has ended with an error. */
  public void fail() {
    if (running != null) {
      History history = read();
      history.runs++;
      new Autopilot(occasion, history, log).planFailed(running.id);
      store.write(entry, history.toBytes());
    }
  }

  private History read() {
    Optional<byte[]> bytes = store.read(entry);
    History history = bytes.isPresent() ? parse(bytes.get()) : null;
    return history == null ? History.of(key) : history;
  }

  private @Nullable History parse(byte[] bytes) {
    History history = History.parse(entry.toString(), bytes).orElse(null);
    if (history != null && key.equals(history.key)) {
      return history;
    }
    if (!toldOfLoss) {
      toldOfLoss = true;
      log.accept(
          history == null
              ? "Starting afresh, since " + entry + " is damaged."
              : "Starting afresh, since the transformation has been edited.");
    }
    return null;
  }

  /** A plan is as good whether or not it can be kept. */
  private void tryToWrite(History history) {
    try {
      store.write(entry, history.toBytes());
    } catch (BadInputException e) {
      log.accept("The store keeps its old state: " + e.getMessage());
    }
  }
}
