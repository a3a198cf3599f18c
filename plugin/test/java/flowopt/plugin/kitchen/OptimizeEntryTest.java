package flowopt.plugin.kitchen;

import static flowopt.plugin.kitchen.Orders.PATH;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.testing.Command;
import flowopt.testing.Jobs;
import flowopt.testing.Sketch;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pentaho.di.core.CheckResultInterface;
import org.pentaho.di.core.vfs.KettleVFS;
import org.pentaho.di.core.xml.XMLHandler;
import org.pentaho.di.job.JobMeta;

class OptimizeEntryTest {
  private static final List<String> FAST = Sketch.hops("in > keep > slow > out");

  @TempDir Path folder;
  private Path ktr;

  @BeforeEach
  void prepare() throws Exception {
    LocalJob.start();
    ktr = new Orders(folder).save(PATH);
  }

  private Path job(String... settings) throws Exception {
    Element entry =
        Jobs.entry(
            "Optimize", OptimizeEntry.ID, "transformation=" + ktr, "costs=estimate", "check=N");
    for (String setting : settings) {
      entry = entry.with(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    return Jobs.write(folder.resolve("job.kjb"), entry);
  }

  private List<String> optimized() {
    return Sketch.hops(Flow.read(folder.resolve("orders.optimized.ktr")));
  }

  private static OptimizeEntry load(String xml) throws Exception {
    OptimizeEntry entry = new OptimizeEntry();
    entry.loadXML(XMLHandler.loadXMLString(xml, "entry"), List.of(), List.of(), null, null);
    return entry;
  }

  private static List<String> settings(OptimizeEntry entry) {
    return Stream.of(Setting.values()).map(entry::get).toList();
  }

  @Test
  void kettlePropertiesReachTheAnalysis() throws Exception {
    String property = "KETTLE_CORE_STEPS_FILE";
    System.setProperty(property, "own-steps.xml");
    try {
      assertThat(LocalJob.run(job()).log()).contains("Nothing to gain");
    } finally {
      System.clearProperty(property);
    }
    assertThat(LocalJob.run(job()).log()).contains("now runs before");
  }

  @Test
  void versionOneLoadsAndSavesAndALaterOneIsRefused() throws Exception {
    String xml;
    try (InputStream fixture = getClass().getResourceAsStream("entry-version-1.xml")) {
      xml = new String(fixture.readAllBytes(), UTF_8);
    }
    OptimizeEntry entry = load("<entry>" + load(xml).getXML() + "</entry>");
    ((OptimizeEntry) entry.clone()).set(Setting.COSTS, "estimate");
    assertThat(settings(entry))
        .containsExactly(
            "repository",
            "/etl/${FLOW}",
            "log",
            "/var/log/R&D.log",
            "swap",
            "N",
            "/etl/fast",
            "/srv/report.html");
    assertThatThrownBy(() -> load(xml.replace(">1<", ">2<")))
        .hasMessageContaining("format version 2");
  }

  @Test
  void variablesNameTheResultAndTheReport() throws Exception {
    Path job = job("result=${TO}/fast.ktr", "report=file://${TO}/fast.html", "optimizer=${HOW}");
    LocalJob run = LocalJob.run(job, "TO=" + folder.resolve("new folder"), "HOW=Exact");
    assertThat(run.succeeded()).as(run.log()).isTrue();
    assertThat(run.log()).contains("'keep' now runs before 'slow'", "relative to its own folder");
    assertThat(Sketch.hops(Flow.read(folder.resolve("new folder/fast.ktr")))).isEqualTo(FAST);
    assertThat(folder.resolve("new folder/fast.html")).content().contains("<svg");
    assertThat(run.result().getResultFiles()).hasSize(2);
  }

  @Test
  void otherFileSystemsWork() throws Exception {
    LocalJob.run(job("result=ram:///flowopt/fast.ktr"));
    LocalJob again = LocalJob.run(job("transformation=ram:///flowopt/fast.ktr"));
    assertThat(again.log()).contains("Nothing to gain", "Wrote ram:///flowopt/fast.optimized.ktr");
    assertThat(KettleVFS.getTextFileContent("ram:///flowopt/fast.optimized.ktr", "UTF-8"))
        .isEqualTo(KettleVFS.getTextFileContent("ram:///flowopt/fast.ktr", "UTF-8"));
  }

  @Test
  void costsComeFromARecordingALogOrAProfile() throws Exception {
    String store = "FLOWOPT_STORE=" + folder.resolve("store");
    Path run = Jobs.write(folder.resolve("run.kjb"), Jobs.run("Run", ktr));
    Path log =
        Files.writeString(
            folder.resolve("run.log"), LocalJob.run(run, store, "FLOWOPT_MODE=record").log());
    Path recording =
        Files.list(folder.resolve("store")).filter(Files::isRegularFile).findFirst().orElseThrow();
    Path profile = folder.resolve("p.json");
    Command.run("profile", ktr, "--recorded", recording, "-o", profile).succeeds();

    assertThat(LocalJob.run(job("costs=recorded"), store).log())
        .contains("from recorded runs", "Wrote");
    assertThat(LocalJob.run(job("costs=log", "costs_file=" + log)).log())
        .contains("row counts in", "Wrote");
    assertThat(LocalJob.run(job("costs=profile", "costs_file=" + profile)).log())
        .contains("the profile", "Wrote");
    assertThat(optimized()).isEqualTo(FAST);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          transformation=               | "Transformation" is empty
          transformation=${NOT_SET}.ktr | a variable that has no value
          transformation=${F}/none.ktr  | no such file
          transformation=${F}/job.kjb   | is a job
          result=${F}/x/../orders.ktr   | is an input
          report=${F}/in.csv            | end in .html
          costs=guess                   | choose one of measure
          costs=log                     | "Profile or log" is empty
          costs=recorded                | FLOWOPT_MODE=record
          location=repository           | without a repository
          """)
  void badSettingsTakeTheFailureHopAndWriteNothing(String setting, String message)
      throws Exception {
    String before = Files.readString(ktr);
    LocalJob run = LocalJob.run(job(setting), "F=" + folder);
    assertThat(run.result().getResult()).isFalse();
    assertThat(run.log()).contains(message);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "orders.ktr", "job.kjb");
    assertThat(ktr).hasContent(before);
  }

  @Test
  void aMeasuredPlanIsKeptUntilTheFlowItsResultOrItsRowsChange() throws Exception {
    Path job = job("costs=measure");
    String store = "FLOWOPT_STORE=" + folder.resolve("store");
    Path result = folder.resolve("orders.optimized.ktr");
    assertThat(LocalJob.run(job, store).log()).contains("Wrote ");

    LocalJob again = LocalJob.run(job, store, "OUT=tonight");
    assertThat(again.log()).contains("Kept " + result).doesNotContain("Wrote ");
    assertThat(again.succeeded()).isTrue();
    assertThat(again.result().getResultFiles()).hasSize(1);
    assertThat(optimized()).isEqualTo(FAST);

    Files.write(folder.resolve("in.csv"), List.of("id,digit", "1,3"));
    assertThat(LocalJob.run(job, store).log())
        .contains("the rows of 'in' have gone from", "Wrote ");
    Files.delete(result);
    assertThat(LocalJob.run(job, store).log()).contains("the result is missing", "Wrote ");
    new Orders(folder).save("in > keep > slow > out");
    assertThat(LocalJob.run(job, store).log())
        .contains("the transformation or this entry has changed", "Wrote ");
  }

  @Test
  void verifyNamesWhatIsMissing() {
    List<CheckResultInterface> remarks = new ArrayList<>();
    new OptimizeEntry().check(remarks, new JobMeta(), null, null, null);
    assertThat(remarks)
        .singleElement()
        .extracting(CheckResultInterface::getText)
        .asString()
        .contains("is empty");
  }
}
