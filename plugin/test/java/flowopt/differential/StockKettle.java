package flowopt.differential;

import flowopt.plugin.steps.StepRegistration;
import flowopt.profile.run.SeenColumn;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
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
import org.pentaho.di.core.logging.KettleLogStore;
import org.pentaho.di.core.logging.LogLevel;
import org.pentaho.di.core.logging.LoggingRegistry;
import org.pentaho.di.core.plugins.PluginRegistry;
import org.pentaho.di.core.plugins.StepPluginType;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.variables.Variables;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.RowAdapter;
import org.pentaho.di.trans.step.StepAdapter;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.textfileoutput.TextFileField;
import org.pentaho.di.trans.steps.textfileoutput.TextFileOutputMeta;
import org.w3c.dom.Document;
import org.w3c.dom.Node;

/** Runs a file as Pan does. It only listens to the rows. */
public final class StockKettle implements Kettle {
  private static final long LOOK_MILLIS = 100;

  private final AtomicLong runs = new AtomicLong();

  public StockKettle(Path home) throws KettleException {
    System.getProperties()
        .putIfAbsent("KETTLE_PLUGIN_BASE_FOLDERS", home.resolve("plugins").toString());
    System.setProperty("KETTLE_DISABLE_CONSOLE_LOGGING", "Y");
    ClassLoader outer = enter();
    try {
      KettleEnvironment.init(false);
      StepRegistration.addIfMissing();
      // It would serve one flow the columns that another's query of the same text had.
      DBCache.getInstance().setActive(false);
      startScriptEngine();
    } finally {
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
  public Result run(Path ktr, Path out, Duration patience) {
    ClassLoader outer = enter();
    try {
      TransMeta flow = new TransMeta();
      Document document = XMLHandler.loadXMLFile(ktr.toFile());
      Node root = XMLHandler.getSubNode(document, TransMeta.XML_TAG);
      flow.loadXML(root, ktr.toString(), null, null, true, new Variables(), null);
      // Runs with one name would share their log channels.
      flow.setName("run " + runs.incrementAndGet());
      return run(new Trans(flow), out, patience);
    } catch (KettleException | IOException | InterruptedException e) {
      return Result.failed("cannot be run: " + e);
    } finally {
      Thread.currentThread().setContextClassLoader(outer);
    }
  }

  private static Result run(Trans trans, Path out, Duration patience)
      throws IOException, InterruptedException {
    Result result = new Result("", new TreeMap<>(), new TreeMap<>(), new ConcurrentHashMap<>());
    try {
      trans.setLogLevel(LogLevel.ERROR);
      trans.setParameterValue("OUT", Files.createDirectories(out).toString());
      trans.activateParameters();
      trans.prepareExecution(new String[0]);
      CountDownLatch running = new CountDownLatch(trans.getSteps().size());
      trans.getSteps().forEach(copy -> listen(copy, result, running));
      trans.startThreads();
      if (!awaitEnd(trans, running, patience)) {
        trans.stopAll();
        return Result.failed(trans.getErrors() > 0 ? complaint(trans) : Result.HANG);
      }
      Result ended =
          trans.getErrors() > 0 ? Result.failed(complaint(trans)) : withFiles(result, out);
      // Each new step searches all log channels that were ever made.
      LoggingRegistry.getInstance().removeIncludingChildren(trans.getLogChannelId());
      LoggingRegistry.getInstance().removeIncludingChildren(trans.getTransMeta().getLogChannelId());
      return ended;
    } catch (KettleException | RuntimeException e) {
      return Result.failed(complaint(trans) + e);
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

  private static String complaint(Trans trans) {
    String log = KettleLogStore.getAppender().getBuffer(trans.getLogChannelId(), false).toString();
    return "fails: "
        + log.lines()
            .map(
                line -> line.replaceFirst("^[\\d/: ]+- ", "").replaceFirst("ERROR \\(.*?\\) :", ""))
            .filter(line -> !line.matches(".*(\tat .*|- *)"))
            .limit(4)
            .collect(Collectors.joining(" | "));
  }

  private static Result withFiles(Result result, Path out) throws IOException {
    try (Stream<Path> files = Files.list(out)) {
      for (Path file : files.toList()) {
        String text = Files.readString(file, StandardCharsets.ISO_8859_1);
        result.files().put(file.getFileName().toString(), List.of(text.split("(?<=\n)")));
      }
    }
    return result;
  }

  private static void listen(StepMetaDataCombi copy, Result result, CountDownLatch running) {
    copy.step.addStepListener(
        new StepAdapter() {
          @Override
          public void stepFinished(Trans trans, StepMeta meta, StepInterface step) {
            running.countDown();
          }
        });
    List<String> rows = new ArrayList<>();
    boolean writes = copy.stepMeta.getStepID().equals("TextFileOutput");
    if (writes) {
      result.rows().put(copy.stepname, rows);
    }
    copy.step.addRowListener(
        new RowAdapter() {
          @Override
          public void rowReadEvent(RowMetaInterface columns, Object[] row) {
            if (writes) {
              rows.add(describe((TextFileOutputMeta) copy.meta, columns, row));
            }
          }

          @Override
          public void rowWrittenEvent(RowMetaInterface columns, Object[] row) {
            result.columns().computeIfAbsent(copy.stepname, step -> seen(columns));
          }
        });
  }

  /** A file cannot tell null from empty text, nor show a format that these values do not need. */
  private static String describe(
      TextFileOutputMeta output, RowMetaInterface columns, Object[] row) {
    List<String> values = new ArrayList<>();
    for (int i = 0;
        output.getOutputFields().length == 0 && i < Math.min(columns.size(), row.length);
        i++) {
      values.add(describe(columns.getValueMeta(i), row[i]));
    }
    for (TextFileField field : output.getOutputFields()) {
      int i = columns.indexOfValue(field.getName());
      if (i >= 0 && i < row.length) {
        // The file's own settings for a listed field replace these.
        ValueMetaInterface column = columns.getValueMeta(i).clone();
        column.setLength(field.getLength(), field.getPrecision());
        column.setTrimType(field.getTrimType());
        column.setConversionMask(Const.NVL(field.getFormat(), column.getConversionMask()));
        values.add(describe(column, row[i]));
      }
    }
    return String.join("; ", values);
  }

  private static String describe(ValueMetaInterface column, Object value) {
    String text =
        value instanceof byte[] bytes
            ? "bytes " + new String(bytes, StandardCharsets.ISO_8859_1)
            : value instanceof Date date ? "date " + date.getTime() : "'" + value + "'";
    return column.getName()
        + Arrays.asList(
            column.getTypeDesc(),
            column.getLength(),
            column.getPrecision(),
            column.getConversionMask(),
            column.getTrimType())
        + (value == null ? "null" : text);
  }

  private static List<SeenColumn> seen(RowMetaInterface columns) {
    List<SeenColumn> seen = new ArrayList<>();
    for (ValueMetaInterface column : columns.getValueMetaList()) {
      Map<SeenColumn.Flag, Boolean> flags =
          Map.of(
              SeenColumn.Flag.LAZY, column.isStorageBinaryString(),
              SeenColumn.Flag.CASE_INSENSITIVE, column.isCaseInsensitive(),
              SeenColumn.Flag.DESCENDING, column.isSortedDescending(),
              SeenColumn.Flag.COLLATED, !column.isCollatorDisabled(),
              SeenColumn.Flag.TRIMMED,
                  column.isString() && column.getTrimType() != ValueMetaInterface.TRIM_TYPE_NONE);
      Set<SeenColumn.Flag> set =
          flags.keySet().stream().filter(flags::get).collect(Collectors.toSet());
      seen.add(new SeenColumn(column.getName(), column.getTypeDesc(), set));
    }
    return seen;
  }
}
