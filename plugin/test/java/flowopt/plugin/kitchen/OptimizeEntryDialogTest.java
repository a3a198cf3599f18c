package flowopt.plugin.kitchen;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.plugin.SpoonProcess;
import flowopt.testing.Jobs;
import flowopt.testing.Screen;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pentaho.di.job.JobMeta;

class OptimizeEntryDialogTest {
  @TempDir Path folder;

  @Test
  void okStoresWhatWasTypedAndCancelNothing() throws Exception {
    String display = Screen.start();
    Site.withPlugin(folder);
    Files.writeString(folder.resolve(".kettle/.spoonrc"), "ShowWelcomePageOnStartup=N\n");
    Path job =
        Jobs.write(
            folder.resolve("job.kjb"),
            Jobs.entry("Optimize", OptimizeEntry.ID, "transformation=orders.ktr"));

    SpoonProcess.run(folder, display, EntryDriver.class.getName(), job.toString());

    assertThat(Files.readAllLines(folder.resolve("seen.txt")))
        .containsExactly(
            "opens with orders.ktr",
            "file can be typed: false",
            "changed by Cancel: false",
            "changed by OK: true");
    LocalJob.start();
    OptimizeEntry saved =
        (OptimizeEntry) new JobMeta(job.toString(), null).findJobEntry("Speed up").getEntry();
    assertThat(Stream.of(Setting.values()).map(saved::get))
        .containsExactly(
            "file", "orders.ktr", "log", "${LOGS}/R&D.log", "${HOW}", "N", "${OUT}/fast.ktr", "");
  }
}
