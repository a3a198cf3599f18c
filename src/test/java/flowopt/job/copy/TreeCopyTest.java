package flowopt.job.copy;

import static flowopt.testing.Steps.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import flowopt.job.JobTree;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.JobFile;
import flowopt.ktr.Step;
import flowopt.testing.Command;
import flowopt.testing.Jobs;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TreeCopyTest {
  private static final String HERE = "${Internal.Entry.Current.Directory}";

  @TempDir Path folder;
  private Path etl;
  private Path copy;

  @BeforeEach
  void name() {
    etl = folder.resolve("etl");
    copy = folder.resolve("copy");
  }

  private Flow gaining(String input, Step... others) {
    Step in = Steps.with(Steps.csv("in", Steps.ORDERS), "filename=" + input);
    Step[] steps =
        Stream.concat(Stream.of(in, Steps.filter("keep", "region = north")), Stream.of(others))
            .toArray(Step[]::new);
    return Sketch.flow(
        others.length == 0 ? "in > look > keep > out; names > look" : "in > own > keep > out",
        steps);
  }

  private Element runs(String path, Flow flow) throws IOException {
    Path file = etl.resolve(path);
    Files.createDirectories(file.getParent());
    Files.write(file, flow.toBytes());
    return Jobs.entry("Load", "TRANS", "filename=" + HERE + "/" + path);
  }

  private static Element declaring(Element job, String name, String value) {
    return job.add(
        Element.of("parameters", tags("parameter", "name=" + name, "default_value=" + value)));
  }

  private Command optimize(Element job, String... options) throws IOException {
    Stream<Object> own =
        Stream.of("optimize", Jobs.save(etl.resolve("job.kjb"), job), "--estimate", "-o", copy);
    return Command.run(Stream.concat(own, Stream.of(options)).toArray());
  }

  private String called() {
    return JobFile.read(copy.resolve("job.kjb")).reachable().get(0).text("filename");
  }

  @Test
  void theCopyHasThePlanOfTheSingleCommandAndTheOriginalsData() throws IOException {
    optimize(Jobs.chain("job", runs("load.ktr", gaining(HERE + "/in.csv")))).succeeds();
    Command.run("optimize", etl.resolve("load.ktr"), "--estimate").succeeds();

    String single = Files.readString(etl.resolve("load.optimized.ktr"));
    assertThat(copy.resolve("load.ktr")).hasContent(single.replace(HERE, "file://" + etl));
    assertThat(copy.resolve("job.kjb")).hasSameBinaryContentAs(etl.resolve("job.kjb"));
  }

  @Test
  void aCallThatARunCanSendElsewhereGoesOnRunningOriginals() throws IOException {
    Element load = runs("load.ktr", gaining("in.csv")).with("filename", HERE + "/${WHICH}.ktr");
    Element job = declaring(Jobs.chain("job", load), "WHICH", "load");

    assertThat(optimize(job).succeeds().out()).contains("runs another file if WHICH changes");
    assertThat(called()).isEqualTo("file://" + etl + "/${WHICH}.ktr");

    assertThat(optimize(job, "--param", "WHICH=load").succeeds().out())
        .contains("whatever WHICH says");
    assertThat(called()).isEqualTo("file://" + copy + "/load.ktr");
  }

  @Test
  void aFileOutsideTheJobsFolderIsCopiedInsideTheOutput() throws IOException {
    Files.createDirectories(etl);
    optimize(Jobs.chain("job", runs("../shared/load.ktr", gaining("in.csv")))).succeeds();

    assertThat(copy.resolve("etl/job.kjb")).exists();
    assertThat(copy.resolve("shared/load.ktr")).exists();
  }

  @Test
  void aScriptThatAsksForItsFolderStaysWhereItIs() throws IOException {
    Step script =
        Steps.script(
            "own", "var n = getVariable('Internal.Entry.Current.Directory', '').length;", "n");

    String out =
        optimize(Jobs.chain("job", runs("load.ktr", gaining("in.csv", script)))).succeeds().out();

    assertThat(out).contains("a script asks for its folder");
    assertThat(called()).isEqualTo("file://" + etl + "/load.ktr");
  }

  @Test
  void anExecutorsFileThatUsesAnotherFolderStaysWithItsCaller() throws IOException {
    runs("sub/child.ktr", gaining(HERE + "/in.csv"));
    Step executor = Steps.step("own", "TransExecutor", "filename=" + HERE + "/sub/child.ktr");

    String out =
        optimize(Jobs.chain("job", runs("load.ktr", gaining("in.csv", executor)))).succeeds().out();

    assertThat(out).contains("Left to run the original: 'Load'");
    assertThat(called()).isEqualTo("file://" + etl + "/load.ktr");
  }

  @Test
  void aDefaultThatMeansEachUsersOwnFolderIsRefused() throws IOException {
    Element job =
        declaring(
            Jobs.chain("job", runs("sub/load.ktr", gaining("${DATA}"))), "DATA", HERE + "/in.csv");

    optimize(job, "--param", "DATA=/in.csv")
        .failsWith(2, "DATA could name another folder in sub/load.ktr");
    assertThat(copy).doesNotExist();
  }

  @Test
  void aKettleThatMistakesATransformationsFolderGetsNoCopy() throws IOException {
    Path job = Jobs.write(etl.resolve("job.kjb"), runs("sub/load.ktr", gaining(HERE + "/in.csv")));
    JobTree tree = JobTree.of(JobFile.read(job), Map.of(), Map.of());

    assertThatThrownBy(() -> new TreeCopy(tree, copy, new FolderHabits(false, false)))
        .hasMessageContaining("Internal.Entry.Current.Directory could name another folder");
  }

  @Test
  void theOriginalsAreNeverReplaced() throws IOException {
    copy = etl;

    optimize(Jobs.chain("job", runs("load.ktr", gaining("in.csv")))).failsWith(2, "would be lost");
    assertThat(etl.resolve("load.ktr")).hasBinaryContent(gaining("in.csv").toBytes());
  }

  @Test
  void aPlanRestsOnAGivenValueButNotOnADefault() throws IOException {
    Step lookup =
        Steps.with(Steps.dbLookup("own", "customers", "customer", "name"), "copies=${COPIES}");
    Element job =
        declaring(Jobs.chain("job", runs("load.ktr", gaining("in.csv", lookup))), "COPIES", "1");

    assertThat(optimize(job).succeeds().out())
        .startsWith("0 of 1")
        .contains("It gains more if COPIES never changes");
    assertThat(optimize(job, "--param", "COPIES=1").succeeds().out())
        .startsWith("1 of 1")
        .contains("Assumed: the variable COPIES");
  }

  @Test
  void optionsForOneTransformationAreRefused() throws IOException {
    Element job = Jobs.chain("job", runs("load.ktr", gaining("in.csv")));

    optimize(job, "--pin", "look").failsWith(2, "--pin is for one transformation");
  }
}
