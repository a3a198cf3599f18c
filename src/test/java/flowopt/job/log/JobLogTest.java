package flowopt.job.log;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.job.JobTree;
import flowopt.ktr.Element;
import flowopt.ktr.Flow;
import flowopt.ktr.JobFile;
import flowopt.profile.night.Night;
import flowopt.profile.night.Part;
import flowopt.testing.Command;
import flowopt.testing.Jobs;
import flowopt.testing.Sketch;
import flowopt.testing.Steps;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobLogTest {
  private static final String NIGHT =
      """
      2027/01/0D 02:00:00 - Kitchen - Start of run.
      2027/01/0D 02:00:00 - job - Start of job execution
      2027/01/0D 02:00:00 - job - Starting entry [Prepare]
      2027/01/0D 02:00:10 - job - Starting entry [sketch]
      2027/01/0D 02:00:10 - sketch - Using run configuration [sketch - local]
      2027/01/0D 02:00:10 - sketch - Dispatching started for transformation [sketch]
      2027/01/0D 02:0M:00 - in.0 - Finished processing (I=50001, O=0, R=0, W=50000, U=0, E=0)
      2027/01/0D 02:0M:20 - slow.0 - Finished processing (I=0, O=0, R=50000, W=50000, U=0, E=0)
      2027/01/0D 02:0M:20 - out.0 - Finished processing (I=0, O=50000, R=50000, W=50000, U=0, E=0)
      2027/01/0D 02:0M:20 - job - Lines read: 50000 ( 714 lines/s)
      2027/01/0D 02:0M:20 - job - Starting entry [Tidy]
      2027/01/0D 02:0M:25 - job - Finished job entry [Tidy] (result=[true])
      2027/01/0D 02:0M:25 - job - Finished job entry [sketch] (result=[true])
      2027/01/0D 02:0M:25 - job - Finished job entry [Prepare] (result=[true])
      2027/01/0D 02:0M:25 - job - Job execution finished
      2027/01/0D 02:0M:25 - Kitchen - Finished!
      """;

  @TempDir Path folder;
  private Element job;

  @BeforeEach
  void writeTheJob() throws IOException {
    Flow flow = Sketch.flow("in > slow > out", Steps.dummy("slow"));
    Path ktr = Files.write(folder.resolve("load.ktr"), flow.toBytes());
    job =
        Jobs.chain(
            "job",
            Jobs.entry("Prepare", "SQL"),
            Jobs.run("sketch", ktr),
            Jobs.entry("Tidy", "SQL"));
  }

  private static String night(int day, int minutes) {
    return NIGHT.replace("0D", "0" + day).replace("0M", "0" + minutes);
  }

  private Command profile(String log, Object... options) throws IOException {
    Stream<Object> own =
        Stream.of(
            "profile",
            Jobs.save(folder.resolve("job.kjb"), job),
            "--log",
            Files.writeString(folder.resolve("k.log"), log));
    return Command.run(Stream.concat(own, Stream.of(options)).toArray());
  }

  private List<String> seconds(String log) throws IOException {
    JobFile file = JobFile.read(Jobs.save(folder.resolve("job.kjb"), job));
    List<Night> nights =
        JobLog.read(
            JobTree.of(file, Map.of(), Map.of()), Files.writeString(folder.resolve("k.log"), log));
    List<Part> parts = nights.get(nights.size() - 1).job.parts;
    return parts.stream().map(part -> part.name + " " + part.millis / 1_000).toList();
  }

  @Test
  void anEntryEndsWhenTheNextStartsAndNotWhenKettleSaysSo() throws IOException {
    assertThat(seconds(night(1, 1))).containsExactly("Prepare 10", "sketch 70", "Tidy 5");
  }

  @Test
  void theFirstLinesNameTheEntryAndTheStepThatRanOn() throws IOException {
    assertThat(profile(night(1, 1)).succeeds().out().lines())
        .startsWith(
            "'job' took 85 s, from 2027-01-01 02:00.",
            "Longest: 'sketch' 70 s (82%), 'Prepare' 10 s (12%), 'Tidy' 5 s (6%).",
            "Busy for at least: 'slow' in 'sketch' 20 s.");
  }

  @Test
  void earlierNightsInTheLogShowWhatGrew() throws IOException {
    String killed = night(3, 1).substring(0, night(3, 1).indexOf("2027/01/03 02:01"));
    Path page = folder.resolve("r.html");

    String out = profile(night(1, 1) + night(2, 1) + killed + night(4, 3), "--report", page).out();

    assertThat(out)
        .contains("it usually takes 85 s.", "'sketch' took 3 min 10 s, not 70 s.", "2 earlier runs")
        .doesNotContain("'Prepare' took");
    assertThat(Files.readString(page)).contains("left:4.88%;width:92.68%", "not 70 s");
  }

  @Test
  void aLogThatEndsEarlySaysSo() throws IOException {
    String log = night(1, 1).substring(0, night(1, 1).indexOf("2027/01/01 02:01:20"));

    assertThat(profile(log).out())
        .startsWith("'job' had not ended after 60 s")
        .containsPattern("Tidy +0 +not run");
  }

  @Test
  void anotherLanguageAndPdiLogGiveTheSameTimes() throws IOException {
    String french =
        night(1, 1)
            .replace("Start of job execution", "Démarrage tâche")
            .replace("Starting entry", "Démarrage exécution entrée")
            .replace("Finished job entry", "Fin exécution  entrée tâche")
            .replace("(result=", "(résultat=");
    String pdi =
        night(1, 1)
            .replaceAll("(\\d+)/(\\d+)/(\\d+) (\\S+) - ", "$1-$2-$3 $4.000 INFO  ")
            .replace("  job - ", "  <Thread-6> [/etl/job.kjb]  ")
            .replace("  sketch - ", "  <Thread-6> [/etl/job.kjb  file:///etl/load.ktr]  ")
            .replaceAll("(\\w+)\\.0 - ", "<sketch - $1> [/etl/job.kjb  file:///etl/load.ktr]  ");

    assertThat(seconds(french)).isEqualTo(seconds(night(1, 1))).isEqualTo(seconds(pdi));
    assertThat(profile(pdi).out()).contains("'slow' in 'sketch' 20 s");
  }

  @Test
  void aParallelBranchEndsWithItsLastStep() throws IOException {
    Element prepare = job.all("entries/entry").get(1);
    Element toTidy = job.all("hops/hop").get(2);
    job =
        job.replace(prepare, prepare.with("parallel", "Y"))
            .replace(toTidy, toTidy.with("from", "Prepare"));
    String log =
        """
        2027/01/01 02:00:00 - job - Start of job execution
        2027/01/01 02:00:00 - job - Starting entry [Prepare]
        2027/01/01 02:00:10 - job - Starting entry [sketch]
        2027/01/01 02:00:10 - job - Launched job entry [sketch] in parallel.
        2027/01/01 02:00:10 - job - Starting entry [Tidy]
        2027/01/01 02:00:10 - job - Launched job entry [Tidy] in parallel.
        2027/01/01 02:00:10 - sketch - Dispatching started for transformation [sketch]
        2027/01/01 02:00:30 - out.0 - Finished processing (I=0, O=5, R=5, W=5, U=0, E=0)
        2027/01/01 02:01:00 - job - Finished job entry [Prepare] (result=[true])
        2027/01/01 02:01:00 - job - Job execution finished
        """;

    assertThat(seconds(log)).containsExactly("Prepare 10", "sketch 20", "Tidy 50");
    assertThat(profile(log).out()).contains("The log has no end for 'Tidy'");
  }

  @Test
  void aLogOfSomethingElseIsRefused() throws IOException {
    profile(night(1, 1).replace(" job - ", " other - ")).failsWith(2, "starts its first entry");
  }

  @Test
  void namesStayTextOnThePageAndFitTheTerminal() throws IOException {
    String name = "<script>" + "long ".repeat(30) + "</script>";
    job =
        Element.parse(
            "job",
            job.toString()
                .replace("Prepare", name.replace("<", "&lt;"))
                .getBytes(StandardCharsets.UTF_8));
    Path page = folder.resolve("r.html");

    String out = profile(night(1, 1).replace("Prepare", name), "--report", page).succeeds().out();

    assertThat(out.lines()).allMatch(line -> line.length() <= 100);
    assertThat(Files.readString(page)).contains("long long").doesNotContain("<script>");
  }
}
