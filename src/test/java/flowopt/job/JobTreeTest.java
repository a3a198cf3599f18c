package flowopt.job;

import static flowopt.testing.Steps.step;
import static flowopt.testing.Steps.tags;
import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Element;
import flowopt.ktr.JobFile;
import flowopt.ktr.Step;
import flowopt.testing.Command;
import flowopt.testing.Jobs;
import flowopt.testing.NestedJob;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobTreeTest {
  @TempDir Path folder;

  private Element runs(String name, String path, Step... steps) throws IOException {
    Path file = Files.write(folder.resolve(name + ".ktr"), Sketch.flow(path, steps).toBytes());
    return Jobs.run(name, file);
  }

  private Element reads(String name, String file) throws IOException {
    return runs(
        name,
        "in > end",
        Steps.with(Steps.csv("in", "id:Integer"), "filename=" + file),
        Steps.dummy("end"));
  }

  private JobTree tree(Element job, Map<String, String> given, Map<String, String> properties)
      throws IOException {
    return JobTree.of(JobFile.read(Jobs.save(folder.resolve("job.kjb"), job)), given, properties);
  }

  private JobTree tree(Element... entries) throws IOException {
    return tree(Jobs.chain("job", entries), Map.of(), Map.of());
  }

  private static Call last(JobTree tree) {
    return tree.root().calls().get(tree.root().calls().size() - 1);
  }

  @Test
  void followsEveryKindOfCall() throws IOException {
    JobTree tree = JobTree.of(JobFile.read(NestedJob.write(folder)), Map.of(), Map.of());

    assertThat(
            tree.root().all().stream()
                .map(call -> call.name + " " + tree.relative(call.file().orElseThrow())))
        .containsExactlyInAnyOrder(
            "top top.kjb",
            "Rows rows-12.ktr",
            "Calls small.ktr",
            "Sub sub/sub.kjb",
            "Outer sub/flows/outer.ktr",
            "map sub/flows/mapping.ktr",
            "each sub/flows/child.ktr",
            "nested sub/inner/inner.kjb",
            "Leaf sub/inner/leaf.ktr");
  }

  @Test
  void valuesComeFromTheUserTheJobAndKettleProperties() throws IOException {
    Element set =
        Jobs.entry("Set", "SET_VARIABLES", "replacevars=Y")
            .add(
                Element.of(
                    "fields", tags("field", "variable_name=SET", "variable_value=${GIVEN}!")));
    Element load =
        reads("load", "${GIVEN} ${DEFAULT} ${HOME_DIR} ${SET} ${PASSED} ${LOST}")
            .add(Element.of("parameters", tags("parameter", "name=PASSED", "value=${DEFAULT}?")));
    Element job =
        Jobs.chain("job", set, load)
            .add(Element.of("parameters", tags("parameter", "name=DEFAULT", "default_value=d")));

    JobTree tree = tree(job, Map.of("GIVEN", "g"), Map.of("HOME_DIR", "h", "GIVEN", "other"));

    assertThat(tree.values(last(tree)))
        .isEqualTo(
            Map.of("GIVEN", "g", "DEFAULT", "d", "HOME_DIR", "h", "SET", "g!", "PASSED", "d?"));
    assertThat(tree.missingVariables()).isEqualTo(Map.of("LOST", Set.of("load.ktr")));
    assertThat(tree.values(last(tree)).keySet())
        .filteredOn(name -> tree.isGiven(List.of(last(tree)), name))
        .containsExactlyInAnyOrder("GIVEN", "SET");
  }

  @Test
  void aWatermarkThatAStepSetsIsNeitherMissingNorSettled() throws IOException {
    Step setter = step("set", "SetVariable", "fields/field/variable_name=SINCE");
    Element job = Jobs.chain("job", runs("mark", "in > set", setter), reads("load", "${SINCE}"));

    JobTree unknown = tree(job, Map.of(), Map.of());
    JobTree given = tree(job, Map.of("SINCE", "2024"), Map.of());

    assertThat(unknown.missingVariables()).isEmpty();
    assertThat(unknown.unknownVariables(last(unknown))).containsExactly("SINCE");
    assertThat(given.values(last(given))).containsEntry("SINCE", "2024");
    assertThat(given.isGiven(List.of(last(given)), "SINCE")).isFalse();
  }

  @Test
  void aCallThatCannotBeFollowedSaysWhy() throws IOException {
    JobTree tree =
        tree(
            Jobs.entry("a", "TRANS", "filename=${ROOT}/a.ktr"),
            Jobs.entry("b", "TRANS", "specification_method=rep_name", "transname=b"),
            Jobs.entry("c", "TRANS", "filename=sftp://me:secret@host/c.ktr"),
            Jobs.run("d", folder.resolve("d.ktr")),
            Jobs.entry("e", "JOB", "filename=" + folder.resolve("job.kjb")));

    assertThat(tree.root().calls().stream().map(call -> call.problem().orElseThrow()))
        .containsExactly(
            "runs a file whose name depends on ROOT",
            "runs no file, but what a repository holds",
            "runs a file that is not on this machine, or not named by a full path",
            "runs " + folder.resolve("d.ktr") + ": cannot be read (no such file); check the path",
            "runs a file that leads back to it");
  }

  @Test
  void aRepositoryOfFilesIsFollowedFromTheJobsPlaceInIt() throws IOException {
    reads("load", "in.csv");
    Element entry =
        Jobs.entry(
            "Load", "TRANS", "specification_method=rep_name", "directory=/", "transname=load");
    Path file = Files.createDirectories(folder.resolve("my jobs")).resolve("job.kjb");
    Jobs.save(file, Jobs.chain("job", entry).with("directory", "/my jobs"));

    assertThat(last(JobTree.of(JobFile.read(file), Map.of(), Map.of())).file())
        .contains(folder.resolve("load.ktr"));
    Command.run("optimize", file, "--estimate", "-o", folder.resolve("copy"))
        .failsWith(2, "a repository holds");
  }

  @Test
  void anEntryBehindADisabledHopIsLeftOut() throws IOException {
    Element job = Jobs.chain("job", reads("on", "a"), reads("off", "${LOST}"));
    Element hop = job.all("hops/hop").get(1);

    JobTree tree = tree(job.replace(hop, hop.with("enabled", "N")), Map.of(), Map.of());

    assertThat(tree.root().calls()).hasToString("['on']");
    assertThat(tree.missingVariables()).isEmpty();
  }

  @Test
  void aVariableThatNamesItselfIsMissing() throws IOException {
    JobTree tree =
        tree(Jobs.chain("job", reads("load", "${A}")), Map.of("A", "${A}${A}"), Map.of());

    assertThat(tree.missingVariables()).containsOnlyKeys("A");
  }
}
