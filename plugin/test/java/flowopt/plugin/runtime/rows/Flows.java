package flowopt.plugin.runtime.rows;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.plugin.runtime.RowAccelerator;
import flowopt.plugin.steps.LocalKettle;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.pentaho.di.core.logging.KettleLogStore;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.StepInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** Runs a flow in this JVM, with or without the accelerator, on files in one folder. */
record Flows(Path folder) {
  enum Mode {
    OFF,
    ON,
    EAGER
  }

  /** The facts are each file's text and each step's counters. */
  record Run(Map<String, String> facts, long errors, String log) {}

  Trans prepare(Ktr ktr, Mode mode) throws Exception {
    LocalKettle.start();
    TransMeta flow =
        new TransMeta(XMLHandler.loadXMLString(ktr.toString(), "transformation"), null);
    Trans trans = new Trans(flow);
    trans.setParameterValue("DATA_DIR", folder.toString());
    trans.setParameterValue("OUTPUT_DIR", Files.createTempDirectory(folder, "out").toString());
    trans.prepareExecution(null);
    if (mode != Mode.OFF) {
      RowAccelerator.start(trans, mode == Mode.EAGER);
    }
    return trans;
  }

  Run run(Ktr ktr, Mode mode) throws Exception {
    Trans trans = prepare(ktr, mode);
    trans.startThreads();
    return finish(trans);
  }

  Run finish(Trans trans) throws Exception {
    trans.waitUntilFinished();
    Map<String, String> facts = new TreeMap<>();
    try (Stream<Path> files = Files.list(Path.of(trans.getVariable("OUTPUT_DIR")))) {
      for (Path file : files.toList()) {
        facts.put(
            file.getFileName().toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    for (StepMetaDataCombi copy : trans.getSteps()) {
      StepInterface step = copy.step;
      facts.put(
          copy.stepname,
          List.of(
                  step.getLinesInput(),
                  step.getLinesOutput(),
                  step.getLinesRead(),
                  step.getLinesWritten(),
                  step.getLinesUpdated(),
                  step.getLinesRejected())
              .toString());
    }
    String log = KettleLogStore.getAppender().getBuffer(trans.getLogChannelId(), false).toString();
    return new Run(facts, trans.getErrors(), log);
  }

  /** Requires that both modes do as stock Kettle does, and returns the eager run's log. */
  String same(Ktr ktr) throws Exception {
    Run stock = run(ktr, Mode.OFF);
    assertThat(stock.errors).as(stock.log).isZero();
    requireSame(stock, run(ktr, Mode.ON));
    return requireSame(stock, run(ktr, Mode.EAGER));
  }

  static String requireSame(Run stock, Run fast) {
    assertThat(fast.errors).as(fast.log).isZero();
    assertThat(fast.facts.keySet()).isEqualTo(stock.facts.keySet());
    stock.facts.forEach(
        (name, text) -> {
          String[] wanted = text.split("\n", -1);
          String[] got = fast.facts.get(name).split("\n", -1);
          int line = Arrays.mismatch(wanted, got);
          if (line >= 0 && line < Math.min(wanted.length, got.length)) {
            assertThat(got[line]).as("%s, line %d", name, line + 1).isEqualTo(wanted[line]);
          }
          assertThat(got.length).as(name).isEqualTo(wanted.length);
        });
    return fast.log;
  }

  /** Requires that the log says so of each step. */
  static void accelerated(String log, String... steps) {
    for (String step : steps) {
      assertThat(log).contains(" " + step + ".0 - flowopt: Accelerated");
    }
  }

  /** Writes a table with a header. Each column draws from its values, which lie between bars. */
  void table(String file, int rows, Random random, String header, String... columns)
      throws IOException {
    StringBuilder text = new StringBuilder("id," + header + "\n");
    for (int row = 0; row < rows; row++) {
      text.append(row);
      for (String column : columns) {
        String[] values = column.split("\\|", -1);
        String value = values[random.nextInt(values.length)];
        text.append(',').append(value.replace("#", Integer.toString(random.nextInt(300))));
      }
      text.append('\n');
    }
    Files.writeString(folder.resolve(file), text);
  }
}
