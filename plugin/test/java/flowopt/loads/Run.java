package flowopt.loads;

import flowopt.databases.Relay;
import flowopt.databases.TestDatabase;
import flowopt.plugin.steps.LocalKettle;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.pentaho.di.core.DBCache;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.logging.KettleLogStore;
import org.pentaho.di.core.logging.LogLevel;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.trans.RowProducer;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransAdapter;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.RowAdapter;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** One run of a load on real Kettle. It only listens, and causes the event. */
final class Run {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Duration HEAD_START = Duration.ofMillis(500);
  private static final int SPARE_FIELDS = 10;
  private static final AtomicLong RUNS = new AtomicLong();

  /** What a dimension without a date field takes for today. */
  private static final long TODAY = Kind.day(200).getTime() + 45_296_789;

  private final Load load;
  private final Event event;
  private final Workspace workspace;
  private final List<Outcome.Sighting> sightings = new ArrayList<>();
  private CompletableFuture<Void> request = CompletableFuture.completedFuture(null);
  private Relay relay;

  private Run(Load load, Event event, Workspace workspace) {
    this.load = load;
    this.event = event;
    this.workspace = workspace;
  }

  /** The variables are the transformation's, FLOWOPT_MODE among them. */
  static Outcome of(Load load, Event event, Map<String, String> variables, Workspace workspace)
      throws SQLException, IOException, KettleException, InterruptedException {
    LocalKettle.start();
    return new Run(load, event, workspace).run(variables);
  }

  private Outcome run(Map<String, String> variables)
      throws SQLException, IOException, KettleException, InterruptedException {
    TestDatabase database = workspace.database();
    if (event.type() == Event.Type.CUT) {
      relay = new Relay(database, Duration.ZERO);
      database = database.behind(relay);
    }
    DBCache.getInstance().clear(Wire.name(database));
    TransMeta flow =
        new TransMeta(XMLHandler.loadXMLString(load.xml(database), TransMeta.XML_TAG), null);
    // Runs with one name would share their log channels.
    flow.setName("run " + RUNS.incrementAndGet());
    flow.setVariable("LIMIT", "30");
    variables.forEach(flow::setVariable);
    Trans trans = new Trans(flow);
    trans.setLogLevel(LogLevel.BASIC);
    Logs.listen();
    try {
      trans.prepareExecution(new String[0]);
    } catch (KettleException e) {
      throw new KettleException(
          KettleLogStore.getAppender().getBuffer(trans.getLogChannelId(), false).toString(), e);
    }
    trans.getCurrentDate().setTime(TODAY);
    List<Witness> witnesses = new ArrayList<>();
    for (StepMetaDataCombi copy : trans.getSteps()) {
      if (!copy.stepname.equals(Load.SOURCE)) {
        witnesses.add(new Witness(copy));
      }
    }
    causeEvent(trans);
    String end = feedToTheEnd(trans);
    request.join();
    if (relay != null) {
      relay.close();
    }
    Map<String, List<String>> steps = new TreeMap<>();
    Logs logs = new Logs(trans);
    witnesses.forEach(witness -> witness.report(logs, steps));
    return new Outcome(
        end, workspace.tables(), workspace.sequences(), steps, sightings, logs.notes());
  }

  private String feedToTheEnd(Trans trans) throws KettleException, InterruptedException {
    CountDownLatch finished = new CountDownLatch(1);
    RowProducer source = trans.addRowProducer(Load.SOURCE, 0);
    RowMetaInterface layout = LocalKettle.layout(load.layout());
    // Kettle 8.1 cuts text to its field's length, and sends text of that length as a stream.
    layout.getValueMetaList().stream()
        .filter(ValueMetaInterface::isString)
        .forEach(field -> field.setLength(load.hostile() && load.seed() % 7 == 0 ? 7 : 100_000));
    trans.startThreads();
    trans.addTransListener(
        new TransAdapter() {
          @Override
          public void transFinished(Trans ended) {
            finished.countDown();
          }
        });
    long limit = System.nanoTime() + PATIENCE.toNanos();
    for (int i = 0; i < load.rows().size(); i++) {
      if (load.pauses().contains(i)) {
        Thread.sleep(4);
      }
      Object[] row = Arrays.copyOf(load.rows().get(i), layout.size() + SPARE_FIELDS);
      while (!source.putRowWait(layout, row, 5, TimeUnit.MILLISECONDS)) {
        if (trans.getStepInterface(Load.SOURCE, 0).isStopped() || System.nanoTime() > limit) {
          i = load.rows().size();
          break;
        }
      }
    }
    source.finished();
    // A run that fails at once may be over before the listener is in place.
    while (!finished.await(20, TimeUnit.MILLISECONDS) && !trans.isFinished()) {
      if (System.nanoTime() > limit) {
        trans.stopAll();
        return Outcome.HANGS;
      }
    }
    trans.waitUntilFinished();
    return trans.getErrors() > 0 ? Outcome.FAILS : Outcome.SUCCEEDS;
  }

  private void causeEvent(Trans trans) {
    trans
        .getStepInterface(Load.stepName(0), 0)
        .addRowListener(
            new RowAdapter() {
              private int read;
              private int outputs;

              @Override
              public void rowReadEvent(RowMetaInterface layout, Object[] row) {
                if (read == 0 && load.pauses().isEmpty()) {
                  letSourceGetAhead(trans);
                }
                if (++read == event.row()) {
                  happen(trans);
                }
              }

              @Override
              public void rowWrittenEvent(RowMetaInterface layout, Object[] row) {
                look(++outputs);
              }

              @Override
              public void errorRowWrittenEvent(RowMetaInterface layout, Object[] row) {
                look(++outputs);
              }
            });
    look(0);
  }

  /** As it is when a file feeds a database step. */
  private void letSourceGetAhead(Trans trans) {
    int rows =
        Math.min(load.rows().size() / load.copies() - 1, trans.getTransMeta().getSizeRowset());
    long limit = System.nanoTime() + HEAD_START.toNanos();
    StepInterface step = trans.getStepInterface(Load.stepName(0), 0);
    while (step.rowsetInputSize() < rows && System.nanoTime() < limit) {
      LockSupport.parkNanos(HEAD_START.toNanos() / 500);
    }
  }

  private void happen(Trans trans) {
    switch (event.type()) {
      case CUT -> relay.cutAt(event.packet());
      case STOP -> trans.stopAll();
      case STOP_FROM_OUTSIDE -> request = CompletableFuture.runAsync(trans::stopAll);
      case SAFE_STOP -> request = CompletableFuture.runAsync(trans::safeStop);
      default -> {}
    }
  }

  private void look(int outputs) {
    if (event.type() == Event.Type.WATCH) {
      try {
        sightings.add(new Outcome.Sighting(outputs, workspace.tables().hashCode()));
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
