package flowopt.differential.kettle.stock;

import flowopt.differential.kettle.Kettle;
import flowopt.differential.kettle.Result;
import flowopt.differential.kettle.Setup;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Scriptable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.DBCache;
import org.pentaho.di.core.KettleEnvironment;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.logging.LogLevel;
import org.pentaho.di.core.plugins.PluginRegistry;
import org.pentaho.di.core.plugins.StepPluginType;
import org.pentaho.di.core.variables.Variables;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransAdapter;
import org.pentaho.di.trans.TransMeta;
import org.w3c.dom.Document;
import org.w3c.dom.Node;

/** Runs a file as Pan does, with the plugin installed. It only listens to the rows. */
public final class StockKettle implements Kettle {
  private static final long LOOK_MILLIS = 100;
  private static final String PLUGIN_FOLDERS = "KETTLE_PLUGIN_BASE_FOLDERS";

  private final AtomicLong runs = new AtomicLong();
  private final Logs logs;

  public StockKettle(String pluginFolders) throws KettleException {
    String outerFolders = System.setProperty(PLUGIN_FOLDERS, pluginFolders);
    System.setProperty("KETTLE_DISABLE_CONSOLE_LOGGING", "Y");
    // A step waits this long, twice, at the end of a second input.
    System.getProperties().putIfAbsent(Const.KETTLE_ROWSET_GET_TIMEOUT, "3");
    ClassLoader outer = enter();
    try {
      KettleEnvironment.init(false);
      logs = new Logs();
      // It would serve one flow the columns that another's query of the same text had.
      DBCache.getInstance().setActive(false);
      startScriptEngine();
    } finally {
      System.getProperties().compute(PLUGIN_FOLDERS, (key, value) -> outerFolders);
      Thread.currentThread().setContextClassLoader(outer);
    }
  }

  /** Several flows that are its first users at once can block each other for good. */
  private static void startScriptEngine() {
    Context context = Context.enter();
    try {
      Scriptable scope = context.initStandardObjects();
      for (int level : List.of(-1, 9)) {
        context.setOptimizationLevel(level);
        context.evaluateString(scope, "/a/.test(new java.lang.String('a'))", "start", 1, null);
      }
    } finally {
      Context.exit();
    }
  }

  private static ClassLoader enter() {
    ClassLoader outer = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(StockKettle.class.getClassLoader());
    return outer;
  }

  @Override
  public Set<String> stepTypes() {
    return PluginRegistry.getInstance().getPlugins(StepPluginType.class).stream()
        .map(plugin -> plugin.getIds()[0])
        .collect(Collectors.toSet());
  }

  @Override
  public Result run(Path ktr, Path out, Setup setup) {
    Path data = setup.data();
    ClassLoader outer = enter();
    String name = "run" + runs.incrementAndGet();
    try (OwnDatabase database = new OwnDatabase(name, data.resolve(TABLES))) {
      Map<String, String> parameters =
          Map.of(
              "DATA", data.toString(), "OUT", Files.createDirectories(out).toString(), "DB", name);
      Trans trans = load(ktr, name, parameters);
      trans.setSafeModeEnabled(setup.safeMode());
      if (setup.mode().accelerates()) {
        trans.setVariable("FLOWOPT_MODE", "auto");
        // These inputs are too small for a fast path to pay.
        trans.setVariable("FLOWOPT_EAGER", "Y");
        trans.setLogLevel(LogLevel.BASIC);
      }
      if (Files.exists(data.resolve(CALLER))) {
        Trans caller = load(data.resolve(CALLER), name + " caller", parameters);
        Result called = run(caller, setup);
        if (!called.succeeded()) {
          return called;
        }
        trans.setPreviousResult(caller.getResult());
      }
      Result result = run(trans, setup);
      if (result.succeeded()) {
        result.files().putAll(database.written());
        addFiles(result, out);
      }
      return result;
    } catch (KettleException | IOException | InterruptedException e) {
      return Result.failed("cannot be run: " + e);
    } catch (SQLException | ClassNotFoundException e) {
      throw new IllegalStateException("The database of " + data + " cannot be used", e);
    } finally {
      Thread.currentThread().setContextClassLoader(outer);
    }
  }

  private static Trans load(Path ktr, String name, Map<String, String> parameters)
      throws KettleException {
    TransMeta flow = new TransMeta();
    Document document = XMLHandler.loadXMLFile(ktr.toFile());
    Node root = XMLHandler.getSubNode(document, TransMeta.XML_TAG);
    flow.loadXML(root, ktr.toString(), null, null, true, new Variables(), null);
    // Runs with one name would share their log channels.
    flow.setName(name);
    for (String parameter : flow.listParameters()) {
      flow.setParameterValue(parameter, parameters.getOrDefault(parameter, ""));
    }
    flow.activateParameters();
    Trans trans = new Trans(flow);
    trans.setLogLevel(LogLevel.ERROR);
    return trans;
  }

  private Result run(Trans trans, Setup setup) throws InterruptedException {
    logs.open(trans);
    try {
      trans.prepareExecution(new String[0]);
      Witness witness = new Witness(trans, setup.mode());
      CountDownLatch running = new CountDownLatch(1);
      trans.addTransListener(
          new TransAdapter() {
            @Override
            public void transFinished(Trans finished) {
              running.countDown();
            }
          });
      trans.startThreads();
      boolean ended = awaitEnd(trans, running, setup.patience());
      if (!ended) {
        trans.stopAll();
      }
      if (trans.getErrors() > 0) {
        return Result.failed(logs.complaint(trans));
      }
      return ended ? witness.result(logs.notes(trans)) : Result.failed(Result.HANG);
    } catch (KettleException | RuntimeException e) {
      return Result.failed(logs.complaint(trans) + e);
    } finally {
      logs.close(trans);
    }
  }

  private static boolean awaitEnd(Trans trans, CountDownLatch running, Duration patience)
      throws InterruptedException {
    long lastMoves = -1;
    long idleLooks = 0;
    while (!running.await(LOOK_MILLIS, TimeUnit.MILLISECONDS)) {
      long moves =
          trans.getSteps().stream()
              .mapToLong(copy -> copy.step.getLinesRead() + copy.step.getLinesWritten())
              .sum();
      idleLooks = moves != lastMoves ? 0 : idleLooks + (isAsleep(trans) ? 1 : 0);
      lastMoves = moves;
      if (idleLooks * LOOK_MILLIS > patience.toMillis()) {
        return false;
      }
    }
    return true;
  }

  /** On a busy machine a step can stand still for seconds without waiting for another. */
  private static boolean isAsleep(Trans trans) {
    Thread[] threads = new Thread[2 * Thread.activeCount()];
    return Arrays.stream(threads, 0, Thread.enumerate(threads))
        .filter(thread -> thread.getName().startsWith(trans.getName() + " - "))
        .map(Thread::getState)
        .noneMatch(state -> state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED);
  }

  private static void addFiles(Result result, Path out) throws IOException {
    try (Stream<Path> files = Files.list(out)) {
      for (Path file : files.toList()) {
        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
        result.files().put(file.getFileName().toString(), List.of(text.split("(?<=\n)")));
      }
    }
  }
}
