package flowopt.advice;

import static flowopt.testing.Steps.csv;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import flowopt.databases.Dbms;
import flowopt.databases.TestDatabase;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.plugin.steps.LocalKettle;
import flowopt.profile.engine.Pdi;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.pentaho.di.core.DBCache;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.plugins.PluginFolder;
import org.pentaho.di.core.plugins.PluginRegistry;
import org.pentaho.di.core.plugins.StepPluginType;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.RowAdapter;

/** One run of a sketched flow on Kettle, with what one of its steps was seen to do. */
final class StockRun {
  /** So many looks in a row, at which a hop is full and no row has moved, are a hang. */
  private static final int STILL_LOOKS = 30;

  private static final AtomicLong RUNS = new AtomicLong();

  final Trans trans;
  final List<String> rows = new ArrayList<>();

  /** What the step's thread had allocated at its first row, and at its last. */
  long bytesAtFirstRow;

  long bytesAtLastRow;
  boolean hung;

  private StockRun(Flow flow) throws KettleException {
    LocalKettle.start();
    loadIfMissing("BlockingStep", "pdi-core-plugins");
    loadIfMissing("ExcelInput", "excel-plugins");
    DBCache.getInstance().clear(null);
    Flow named = Advised.withInfo(flow, "name=run " + RUNS.incrementAndGet());
    String xml = new String(named.toBytes(), StandardCharsets.UTF_8);
    trans = new Trans(new TransMeta(XMLHandler.loadXMLString(xml, TransMeta.XML_TAG), null));
    trans.initializeVariablesFrom(null);
    trans.prepareExecution(new String[0]);
  }

  /** Kettle 9 has moved some steps into plugins. */
  private static void loadIfMissing(String type, String folder) throws KettleException {
    if (PluginRegistry.getInstance().findPluginWithId(StepPluginType.class, type) == null) {
      Path plugin = Pdi.require(null).home().resolve("plugins").resolve(folder);
      StepPluginType.getInstance()
          .getPluginFolders()
          .add(new PluginFolder(plugin.toString(), false, true));
      StepPluginType.getInstance().searchPlugins();
    }
  }

  /** A run that must succeed. */
  static StockRun of(Flow flow, String step) throws KettleException, InterruptedException {
    return of(flow, step, (run, row) -> {});
  }

  /** The observer is called on the step's thread, with the number of each row that it writes. */
  static StockRun of(Flow flow, String step, BiConsumer<Trans, Integer> observer)
      throws KettleException, InterruptedException {
    StockRun run = new StockRun(flow);
    run.watch(step, observer);
    run.finish(false);
    assertThat(run.trans.getErrors()).isZero();
    return run;
  }

  /** A run that is stopped if it hangs. */
  static StockRun risking(Flow flow) throws KettleException, InterruptedException {
    StockRun run = new StockRun(flow);
    run.finish(true);
    return run;
  }

  private void watch(String step, BiConsumer<Trans, Integer> observer) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    trans
        .getStepInterface(step, 0)
        .addRowListener(
            new RowAdapter() {
              @Override
              public void rowWrittenEvent(RowMetaInterface columns, Object[] row) {
                bytesAtLastRow = threads.getCurrentThreadAllocatedBytes();
                bytesAtFirstRow = rows.isEmpty() ? bytesAtLastRow : bytesAtFirstRow;
                rows.add(Arrays.toString(Arrays.copyOf(row, columns.size())));
                observer.accept(trans, rows.size());
              }
            });
  }

  private void finish(boolean mayHang) throws KettleException, InterruptedException {
    trans.startThreads();
    long moved = -1;
    for (int still = 0; mayHang && !trans.isFinished() && !hung; ) {
      Thread.sleep(20);
      long now =
          trans.getSteps().stream()
              .mapToLong(copy -> copy.step.getLinesRead() + copy.step.getLinesWritten())
              .sum();
      boolean full =
          trans.getRowsets().stream()
              .anyMatch(hop -> hop.size() >= trans.getTransMeta().getSizeRowset());
      still = now == moved && full ? still + 1 : 0;
      moved = now;
      hung = still == STILL_LOOKS;
    }
    if (hung) {
      trans.stopAll();
    }
    trans.waitUntilFinished();
  }

  /** A CSV file of {@link Steps#ORDERS}, whose ids count from 1 up to the keys, again and again. */
  static Step orders(Path folder, int rows, int keys) throws IOException {
    Path file = folder.resolve("orders-" + rows + "-" + keys + ".csv");
    Files.write(
        file,
        IntStream.range(0, rows)
            .mapToObj(i -> "%d,c%d,r%d,%d".formatted(i % keys + 1, i % 7, i % 10, i + 1))
            .toList());
    return with(csv("in", Steps.ORDERS), "filename=" + file, "header=N");
  }

  /** With the database as its connection "db". */
  static Flow on(Flow flow, TestDatabase database) {
    return on(flow, database.connectionXml("db"));
  }

  static Flow on(Flow flow, String connection) {
    return Sketch.reread(
        flow.withXml(
            flow.xml()
                .add(Element.parse("connection", connection.getBytes(StandardCharsets.UTF_8)))));
  }

  /** Fills the table t, whose first column gets the numbers from 1. */
  static void fill(TestDatabase database, int rows, String otherValues) {
    String numbers =
        database.dbms().isMariaDb()
            ? "seq_1_to_" + rows
            : (database.dbms() == Dbms.H2 ? "system_range" : "generate_series")
                + "(1, "
                + rows
                + ") AS numbers(seq)";
    database.execute("INSERT INTO t SELECT seq, " + otherValues + " FROM " + numbers);
  }
}
