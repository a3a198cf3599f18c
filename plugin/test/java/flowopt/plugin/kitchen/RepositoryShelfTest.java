package flowopt.plugin.kitchen;

import static flowopt.plugin.kitchen.Orders.KEPT;
import static flowopt.plugin.kitchen.Orders.PLAN_RUNS;
import static flowopt.plugin.kitchen.Orders.ROWS;
import static flowopt.plugin.kitchen.Orders.read;
import static flowopt.testing.Steps.tags;
import static flowopt.testing.Steps.with;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.accelerator.AcceleratorMark;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.Step;
import flowopt.plugin.memory.ExactXml;
import flowopt.testing.Jobs;
import flowopt.testing.Steps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pentaho.di.core.database.DatabaseMeta;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.job.JobMeta;
import org.pentaho.di.repository.Repository;
import org.pentaho.di.repository.RepositoryDirectoryInterface;
import org.pentaho.di.repository.filerep.KettleFileRepository;
import org.pentaho.di.repository.filerep.KettleFileRepositoryMeta;
import org.pentaho.di.repository.kdr.KettleDatabaseRepository;
import org.pentaho.di.repository.kdr.KettleDatabaseRepositoryMeta;
import org.pentaho.di.trans.TransMeta;
import org.pentaho.di.trans.steps.constant.ConstantMeta;

/** The job, the original and the result in Kettle's file and database repositories. */
class RepositoryShelfTest {
  private static final String LINES = " a\r\n\tb ";
  private static final Element OPTIMIZE =
      Jobs.entry(
          "Optimize",
          OptimizeEntry.ID,
          "location=repository",
          "transformation=/etl/orders",
          "costs=estimate",
          "check=N");

  @TempDir Path folder;
  private Orders orders;
  private Repository repository;
  private RepositoryDirectoryInterface etl;

  @BeforeEach
  void start() throws Exception {
    LocalJob.start();
    orders = new Orders(folder);
  }

  @AfterEach
  void disconnect() {
    repository.disconnect();
  }

  private void connect(String kind) throws Exception {
    if (kind.equals("files")) {
      repository = new KettleFileRepository();
      repository.init(
          new KettleFileRepositoryMeta("KettleFileRepository", kind, "", folder.toString()));
    } else {
      String name = "mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
      DatabaseMeta h2 =
          new DatabaseMeta(kind, "H2", "Native", "", name, "", "", "") {
            /** Kettle asks for longer columns than the H2 that it ships allows. */
            @Override
            public String getFieldDefinition(
                ValueMetaInterface field,
                String key,
                String primary,
                boolean counts,
                boolean named,
                boolean line) {
              return super.getFieldDefinition(field, key, primary, counts, named, line)
                  .replaceAll("\\d{7}", "1000000");
            }
          };
      KettleDatabaseRepository database = new KettleDatabaseRepository();
      database.init(new KettleDatabaseRepositoryMeta("KettleDatabaseRepository", kind, "", h2));
      database.connectionDelegate.connect(true, true);
      database.createRepositorySchema(null, false, new ArrayList<>(), false);
      database.disconnect();
      repository = database;
    }
    repository.connect("admin", "admin");
    etl = repository.createRepositoryDirectory(repository.loadRepositoryDirectoryTree(), "etl");
  }

  private Flow flow() throws Exception {
    Element text = Element.of("fields", tags("field", "name=text", "type=String", "nullif=x"));
    Step in = with(orders.flow(Orders.PATH).step("in"), "filename=" + folder.resolve("in.csv"));
    return orders.flow("in > text > slow > keep > out", in, Step.create("text", "Constant", text));
  }

  /** Stores the flow with this text in every row. A file is stored as another tool may write it. */
  private void store(String text) throws Exception {
    Path ktr = orders.save("orders", flow());
    TransMeta meta = new TransMeta(ktr.toString());
    ((ConstantMeta) meta.findStep("text").getStepMetaInterface()).getValue()[0] = text;
    meta.addDatabase(new DatabaseMeta("shop", "H2", "Native", "", "mem:shop", "", "me", "secret"));
    meta.setRepositoryDirectory(etl);
    meta.setObjectId(repository.getTransformationID("orders", etl));
    repository.save(meta, "", null, true);
    if (repository instanceof KettleFileRepository) {
      Files.writeString(folder.resolve("etl/orders.ktr"), ExactXml.of(meta));
    }
  }

  private static Element entryThatRuns(String name) {
    return Jobs.entry(
        "Run", "TRANS", "specification_method=rep_name", "directory=/etl", "transname=" + name);
  }

  private LocalJob run(String mode, Element... entries) throws Exception {
    JobMeta job = new JobMeta(Jobs.write(folder.resolve("job.kjb"), entries).toString(), null);
    job.setRepositoryDirectory(etl);
    job.setObjectId(repository.getJobId(job.getName(), etl));
    repository.save(job, "", null, true);
    return LocalJob.run(
        repository.loadJob(job.getName(), etl, null, null),
        repository,
        "FLOWOPT_MODE=" + mode,
        "FLOWOPT_STORE=" + folder.resolve("store"));
  }

  private List<String> names() throws Exception {
    return List.of(repository.getTransformationNames(etl.getObjectId(), false));
  }

  @ParameterizedTest
  @ValueSource(strings = {"files", "database"})
  void theResultKeepsTheAcceleratorsMark(String kind) throws Exception {
    connect(kind);
    Step look = Steps.dbLookup("look", "customers", "id", "name");
    TransMeta meta =
        new TransMeta(orders.save("orders", orders.flow("in > look > out", look)).toString());
    meta.setRepositoryDirectory(etl);
    repository.save(meta, "", null, true);

    assertThat(run("off", OPTIMIZE).log())
        .contains("Marked for the accelerator", "'look': ", "Wrote /etl/");
    assertThat(
            repository
                .loadTransformation("orders.optimized", etl, null, true, null)
                .getAttribute(AcceleratorMark.GROUP, AcceleratorMark.KEY))
        .isEqualTo(AcceleratorMark.VERSION);
  }

  @ParameterizedTest
  @ValueSource(strings = {"files", "database"})
  void theResultWritesWhatTheOriginalWrites(String kind) throws Exception {
    connect(kind);
    store(LINES);
    for (int night = 0; night < 2; night++) {
      assertThat(run("off", OPTIMIZE, entryThatRuns("orders.optimized")).log())
          .contains("Wrote /etl/orders.optimized", read("slow", KEPT));
    }
    String optimized = orders.output("out");

    assertThat(run("off", entryThatRuns("orders")).log()).contains(read("slow", ROWS));
    assertThat(optimized).isEqualTo(orders.output("out")).contains(LINES);
    assertThat(names()).containsExactlyInAnyOrder("orders", "orders.optimized");
    assertThat(repository.readDatabases())
        .allMatch(connection -> connection.getPassword().equals("secret"))
        .hasSizeLessThan(2);
  }

  @Test
  void aValueThatXmlCannotHoldTakesTheFailureHop() throws Exception {
    connect("database");
    store("a\u0001b");
    LocalJob job = run("off", OPTIMIZE);
    assertThat(job.succeeded()).isFalse();
    assertThat(job.log()).contains("/etl/orders: Kettle does not load the step 'text' (value[0])");
    assertThat(names()).containsExactly("orders");
  }

  @Test
  void anEditThatTheXmlDoesNotShowEndsAPlanOfAuto() throws Exception {
    connect("database");
    store("a b");
    run("auto", entryThatRuns("orders"));
    assertThat(run("auto", entryThatRuns("orders")).log()).contains(PLAN_RUNS);
    TransMeta meta = repository.loadTransformation("orders", etl, null, true, null);
    ((ConstantMeta) meta.findStep("text").getStepMetaInterface()).getValue()[0] = "a\u0001b";
    repository.save(meta, "", null, true);

    assertThat(run("auto", entryThatRuns("orders")).log())
        .contains("The original runs: Kettle does not load the step 'text'");
    assertThat(orders.output("out")).contains("a\u0001b");
  }
}
