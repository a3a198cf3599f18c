package flowopt.plugin.kitchen;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import flowopt.ktr.Flow;
import flowopt.optimizer.auto.Logbook;
import flowopt.testing.Command;
import flowopt.testing.Jobs;
import flowopt.testing.NestedJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job with every kind of call runs on Kettle, and the commands read what that left behind. */
class NightTest {
  private static final Map<String, Long> CALLS =
      Map.of(
          "top", 1L,
          "Rows", 1L,
          "Calls", (long) NestedJob.CALLS,
          "Sub", 1L,
          "Outer", 1L,
          "map", 1L,
          "each", (long) NestedJob.ROWS,
          "nested", 1L,
          "Leaf", 1L);

  @TempDir static Path folder;
  private static Path job;
  private static Path store;
  private static LocalJob recorded;

  @BeforeAll
  static void runTheJob() throws Exception {
    job = NestedJob.write(folder.resolve("my jobs #1"));
    store = folder.resolve("store");
    recorded = run(job, "record", "original");
  }

  private static LocalJob run(Path file, String mode, String output) throws Exception {
    Path out = Files.createDirectories(folder.resolve(output));
    LocalJob run =
        LocalJob.run(file, "FLOWOPT_MODE=" + mode, "FLOWOPT_STORE=" + store, "OUT=" + out);
    assertThat(run.succeeded()).as(run.log()).isTrue();
    return run;
  }

  private static Map<String, JsonObject> entries(Object... options) {
    Object[] words =
        Stream.concat(Stream.of("profile", job, "--json"), Stream.of(options)).toArray();
    Map<String, JsonObject> entries = new HashMap<>();
    add(Command.run(words).json().getAsJsonObject("job"), entries);
    return entries;
  }

  private static void add(JsonObject entry, Map<String, JsonObject> entries) {
    entries.put(entry.get("name").getAsString(), entry);
    entry.getAsJsonArray("entries").forEach(inner -> add(inner.getAsJsonObject(), entries));
  }

  private static Map<String, Long> calls(Map<String, JsonObject> entries) {
    Map<String, Long> calls = new HashMap<>();
    entries.forEach((name, entry) -> calls.put(name, entry.get("calls").getAsLong()));
    return calls;
  }

  @Test
  void theRecordHasEveryCallAndTheStepsOfAMapping() {
    Map<String, JsonObject> entries = entries("--param", "FLOWOPT_STORE=" + store);

    assertThat(calls(entries)).isEqualTo(CALLS);
    assertThat(entries.get("map").get("time").getAsDouble())
        .isGreaterThanOrEqualTo(NestedJob.ROWS * NestedJob.DELAY_MILLIS / 1e3);
    assertThat(entries.get("map").getAsJsonObject("busySteps").keySet()).first().isEqualTo("wait");
    assertThat(entries.get("Outer").getAsJsonObject("busySteps").keySet())
        .doesNotContain("map", "each");
  }

  @Test
  void theLogHasTheSameCalls() throws IOException {
    Path log = Files.writeString(folder.resolve("kitchen.log"), recorded.log());

    assertThat(calls(entries("--log", log))).isEqualTo(CALLS);
  }

  @Test
  void aTransformationsOwnRecordIsFound() {
    assertThat(Logbook.lastRunOf(Flow.read(job.resolveSibling("small.ktr")), store)).isPresent();
  }

  @Test
  void theCopyRunsItsOwnFilesAndSeesTheOriginalsFolders() throws Exception {
    Path copy = folder.resolve("copy");
    Command.run("optimize", job, "--estimate", "-o", copy).succeeds();
    Path away = Files.move(job.getParent(), folder.resolve("away"));
    try {
      run(copy.resolve("top.kjb"), "off", "copied");
    } finally {
      Files.move(away, job.getParent());
    }

    for (String name : List.of("small", "outer", "mapping", "child", "leaf")) {
      assertThat(folder.resolve("copied/" + name + ".txt"))
          .hasSameTextualContentAs(folder.resolve("original/" + name + ".txt"));
    }
  }

  @Test
  void aFailedJobIsRecordedWithTheEntryThatFailed() throws Exception {
    Path broken =
        Jobs.write(folder.resolve("broken.kjb"), Jobs.run("Lost", folder.resolve("lost.ktr")));
    LocalJob.run(broken, "FLOWOPT_MODE=record", "FLOWOPT_STORE=" + store);

    assertThat(Command.run("profile", broken, "--recorded", store).succeeds().out())
        .startsWith("'job' failed after")
        .contains("Lost (failed)", "lost.ktr: cannot be read");
  }
}
