package flowopt.plugin.kitchen;

import com.google.common.collect.MapMaker;
import flowopt.optimizer.auto.Logbook;
import flowopt.optimizer.auto.Throttle;
import flowopt.plugin.memory.ExactXml;
import flowopt.plugin.memory.StandIn;
import flowopt.profile.run.RunResult;
import flowopt.profile.store.RecordedRun;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransAdapter;
import org.pentaho.di.trans.TransMeta;

/** One run under {@code record} or {@code auto}. Nothing that goes wrong here may fail the run. */
final class HookedRun implements Logbook.Installer {
  private static final Throttle THROTTLE = new Throttle();

  /**
   * The fingerprints of those whose XML was found exact. A run leaves its own state in the
   * settings, which a later check would take for a loss.
   */
  private static final Map<TransMeta, String> EXACT = new MapMaker().weakKeys().makeMap();

  private final Trans trans;
  private final TransMeta original;
  private final String identity;
  private final boolean auto;

  /** Null while the run is only timed. */
  private @Nullable Logbook logbook;

  private @Nullable Recorder recorder;
  private @Nullable String fingerprint;
  private boolean skipped;
  private long preparingNanos;
  private boolean started;
  private long startNanos;
  private boolean ended;

  private interface Work {
    void run() throws Exception;
  }

  private HookedRun(Trans trans, boolean auto) {
    this.trans = trans;
    this.original = trans.getTransMeta();
    this.identity = Logbooks.identity(original);
    this.auto = auto;
  }

  /** Installs the plan, if there is one. Empty if the run is left alone. */
  static Optional<HookedRun> prepare(Trans trans, boolean auto) {
    long began = System.nanoTime();
    HookedRun run = new HookedRun(trans, auto);
    // Only timing a run is harmless whoever started it, and cheaper than finding that out.
    run.skipped = THROTTLE.skips(run.identity);
    if (run.skipped) {
      return Optional.of(run);
    }
    Optional<String> objection = Caller.objection(trans);
    if (objection.isPresent()) {
      trans.getLogChannel().logDetailed("flowopt: Left alone, since " + objection.get() + ".");
      return Optional.empty();
    }
    if (!run.attempt("The original runs", run::open)) {
      run.undo();
      run.logbook = null;
    }
    run.preparingNanos = System.nanoTime() - began;
    return Optional.of(run);
  }

  private void open() throws Exception {
    // Kettle is about to do the same, with the same effect.
    trans.activateParameters();
    original.activateParameters();
    Logbook book = Logbooks.of(original, trans, RunHook.setting(trans, RunHook.STORE), this::log);
    if (auto) {
      book.start(this);
      EXACT.put(original, fingerprint());
    }
    logbook = book;
    if (book.runsPlan()) {
      // A step that fails to initialize ends the run before it starts.
      onFinish(false);
    }
  }

  @Override
  public void rehearse(String xml) throws KettleException {
    if (EXACT.containsKey(original)) {
      return;
    }
    Optional<String> loss = ExactXml.difference(original, StandIn.of(original, xml));
    if (loss.isPresent()) {
      throw new KettleException("Kettle does not load " + loss.get() + " as it saves it");
    }
  }

  @Override
  public String fingerprint() {
    if (fingerprint == null) {
      String known = EXACT.get(original);
      fingerprint = known == null ? ExactXml.fingerprint(original) : known;
    }
    return fingerprint;
  }

  @Override
  public void install(String xml) throws KettleException {
    trans.setTransMeta(StandIn.of(original, xml));
  }

  void start() {
    started = true;
    if (logbook != null) {

      attempt("This run is not recorded", () -> recorder = Recorder.watch(trans));
    }
    // Added last, so that commits and log tables do not wait for planning.
    onFinish(true);
    startNanos = System.nanoTime();
  }

  long preparingNanos() {
    return preparingNanos;
  }

  /** Empty if this run is not watched. */
  Optional<Recorder> recorder() {
    return Optional.ofNullable(recorder);
  }

  /** Gives the Trans its own transformation back. */
  void undo() {
    trans.setTransMeta(original);
  }

  private void onFinish(boolean ifStarted) {
    trans.addTransListener(
        new TransAdapter() {
          @Override
          public void transFinished(Trans finished) {
            if (started == ifStarted && !ended) {
              ended = true;
              attempt("This run is not recorded", HookedRun.this::finish);
            }
          }
        });
  }

  private void finish() {
    long wallNanos = System.nanoTime() - startNanos;
    Logbook book = logbook;
    if (book == null) {
      if (skipped) {
        THROTTLE.ranUnwatched(identity, wallNanos);
      } else {
        // What failed before this run would fail, and be logged, on every call.
        THROTTLE.ranWatched(identity, wallNanos, false);
      }
      return;
    }
    Optional<RunResult> result = recorder == null ? Optional.empty() : recorder.result();
    if (result.isPresent()) {
      result.get().wallNanos = wallNanos;
      // A store that cannot be written must not cost every call its attempt and a line of log.
      boolean hasPlan = book.runsPlan();
      try {
        RecordedRun run = RecordedRun.of(result.get());
        run.accelerated = RunHook.Start.accelerates(trans);
        hasPlan = book.finish(run, auto);
      } finally {
        THROTTLE.ranWatched(identity, wallNanos, auto && hasPlan);
      }
      if (!auto) {
        log("Recorded the rows and busy time of " + result.get().steps.size() + " steps.");
      }
      logOwnTime(System.nanoTime() - startNanos - wallNanos);
    } else if (!started || Recorder.hasErrors(trans)) {
      book.fail();
    }
  }

  private void logOwnTime(long finishingNanos) {
    trans
        .getLogChannel()
        .logDetailed(
            "flowopt: Took "
                + TimeUnit.NANOSECONDS.toMillis(preparingNanos)
                + " ms before the run and "
                + TimeUnit.NANOSECONDS.toMillis(finishingNanos)
                + " ms after it.");
  }

  /** Memory and stack are free again once the planner's frames are gone. */
  private boolean attempt(String consequence, Work work) {
    try {
      work.run();
      return true;
    } catch (Exception | LinkageError | StackOverflowError | OutOfMemoryError e) {
      // An error line would count against a run that is fine.
      trans.getLogChannel().logMinimal("flowopt: " + consequence + ": " + Failures.describe(e));
      return false;
    }
  }

  private void log(String line) {
    trans.getLogChannel().logBasic("flowopt: " + line);
  }
}
