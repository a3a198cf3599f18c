package flowopt.plugin.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.databases.TestDatabase;
import flowopt.plugin.steps.LocalKettle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.pentaho.di.core.DBCache;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.logging.KettleLogStore;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.trans.Trans;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.step.BaseStep;
import org.pentaho.di.trans.step.RowAdapter;

/** One database step on the table t, with all its rows waiting for it before it starts. */
final class Load {
  private static final Pattern SHARE = Pattern.compile("Accelerated (\\d+) of (\\d+) statements");
  private static final int SPARE_FIELDS = 10;

  private final TestDatabase database;
  private final String type;
  private final String settings;
  private final List<String> script = new ArrayList<>(List.of("DROP TABLE IF EXISTS t"));
  private RowMetaInterface layout = new RowMeta();
  private List<Object[]> rows = List.of();
  private boolean errorHop;
  private String probe = "";

  /** All that a run leaves behind, and the accelerator's line of log. */
  record Outcome(List<String> facts, String line) {
    double share() {
      Matcher share = SHARE.matcher(line);
      return share.find() ? Double.parseDouble(share.group(1)) / Long.parseLong(share.group(2)) : 0;
    }
  }

  Load(TestDatabase database, String type, String settings) {
    this.database = database;
    this.type = type;
    this.settings = settings;
  }

  /** {serial} is a generated key, and {numbers} has the column seq from 1 to 600. */
  Load on(String... statements) {
    boolean maria = database.dbms().isMariaDb();
    String numbers =
        IntStream.rangeClosed(1, 600)
            .mapToObj(i -> "SELECT " + i + " AS seq")
            .collect(Collectors.joining(" UNION ALL ", "(", ") numbers"));
    for (String sql : statements) {
      script.add(
          sql.replace(
                  "{serial}", maria ? "bigint AUTO_INCREMENT PRIMARY KEY" : "bigserial PRIMARY KEY")
              .replace("{numbers}", numbers));
    }
    return this;
  }

  Load rows(String fields, int count, IntFunction<Object[]> row) {
    layout = LocalKettle.layout(fields);
    layout.getValueMetaList().stream()
        .filter(ValueMetaInterface::isString)
        .forEach(field -> field.setLength(1000));
    rows = IntStream.range(0, count).mapToObj(row).toList();
    return this;
  }

  Load withErrorHop() {
    errorHop = true;
    return this;
  }

  /** An insert after the run, which shows the next generated key. */
  Load then(String insert) {
    probe = insert;
    return this;
  }

  /** Runs it as stock and accelerated, asserts that both leave the same, and returns the second. */
  Outcome sameAsStock() throws KettleException {
    Outcome stock = run(trans -> {});
    Outcome accelerated = run(trans -> Accelerator.start(trans, true, false));
    for (int i = 0; i < Math.min(stock.facts().size(), accelerated.facts().size()); i++) {
      assertThat(accelerated.facts().get(i)).as(accelerated.line()).isEqualTo(stock.facts().get(i));
    }
    assertThat(accelerated.facts().size()).isEqualTo(stock.facts().size());
    return accelerated;
  }

  Outcome run(Consumer<Trans> beforeStart) throws KettleException {
    database.execute(script.toArray(String[]::new));
    DBCache.getInstance().clear(null);
    Trans trans =
        new Trans(new TransMeta(XMLHandler.loadXMLString(xml(), TransMeta.XML_TAG), null));
    trans.prepareExecution(new String[0]);
    BaseStep step = (BaseStep) trans.getStepInterface("step", 0);
    rows.forEach(
        row ->
            step.getInputRowSets()
                .get(0)
                .putRow(layout.clone(), Arrays.copyOf(row, row.length + SPARE_FIELDS)));
    List<String> facts = new ArrayList<>();
    step.addRowListener(
        new RowAdapter() {
          @Override
          public void rowWrittenEvent(RowMetaInterface columns, Object[] row) {
            facts.add(Arrays.deepToString(Arrays.copyOf(row, columns.size())));
          }

          @Override
          public void errorRowWrittenEvent(RowMetaInterface columns, Object[] row) {
            facts.add("rejected " + Arrays.deepToString(Arrays.copyOf(row, columns.size())));
          }
        });
    beforeStart.accept(trans);
    trans.startThreads();
    trans.waitUntilFinished();
    facts.add(
        "counters "
            + List.of(
                step.getErrors(),
                step.getLinesRead(),
                step.getLinesWritten(),
                step.getLinesInput(),
                step.getLinesOutput(),
                step.getLinesUpdated(),
                step.getLinesSkipped(),
                step.getLinesRejected()));
    if (!probe.isEmpty()) {
      database.execute(probe);
    }
    database.rows("SELECT * FROM t").stream().sorted().forEach(facts::add);
    String log =
        KettleLogStore.getAppender()
            .getBuffer(step.getLogChannel().getLogChannelId(), false)
            .toString();
    return new Outcome(
        facts,
        log.lines().filter(line -> line.contains("flowopt: ")).collect(Collectors.joining("\n")));
  }

  private String xml() {
    String rejects =
        """
        <step><name>rejects</name><type>Dummy</type><copies>1</copies></step>
        <step_error_handling><error><source_step>step</source_step><target_step>rejects</target_step>
        <is_enabled>Y</is_enabled></error></step_error_handling>
        """;
    String hop = "<hop><from>%s</from><to>%s</to><enabled>Y</enabled></hop>";
    return """
        <transformation><info><name>load %d</name><size_rowset>10000</size_rowset></info>%s<order>%s</order>
        <step><name>source</name><type>Dummy</type><copies>1</copies></step>
        <step><name>step</name><type>%s</type><copies>1</copies><connection>db</connection>%s</step>%s
        </transformation>
        """
        .formatted(
            System.nanoTime(),
            database.connectionXml("db"),
            hop.formatted("source", "step") + (errorHop ? hop.formatted("step", "rejects") : ""),
            type,
            settings,
            errorHop ? rejects : "");
  }
}
