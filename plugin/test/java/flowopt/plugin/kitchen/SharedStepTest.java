package flowopt.plugin.kitchen;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ktr.Flow;
import flowopt.plugin.steps.LocalKettle;
import flowopt.profile.sample.SharedSteps;
import flowopt.testing.Jobs;
import flowopt.testing.Steps;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pentaho.di.trans.TransMeta;

class SharedStepTest {
  @TempDir Path folder;

  @Test
  void theJobEntryLeavesAStepThatKettleHasSharedAsItIs() throws Exception {
    LocalKettle.start();
    Orders orders = new Orders(folder);
    Flow flow = orders.flow(Orders.PATH, Steps.filter("keep", "digit = 3", "out", ""));
    String shared = folder.resolve("team.xml").toString();
    Path ktr = orders.save("orders", flow.withXml(flow.xml().with(SharedSteps.FILE_TAG, shared)));
    Path job =
        Jobs.write(
            folder.resolve("job.kjb"),
            Jobs.entry(
                "Optimize",
                OptimizeEntry.ID,
                "transformation=" + ktr,
                "costs=estimate",
                "check=N"));
    assertThat(LocalJob.run(job).log()).contains("'keep' now runs before 'slow'");

    // As Spoon shares a step and saves.
    TransMeta meta = new TransMeta(ktr.toString());
    meta.findStep("keep").setShared(true);
    meta.saveSharedObjects();
    Files.writeString(ktr, meta.getXML());

    assertThat(LocalJob.run(job).log()).contains("'keep' is pinned, since Kettle takes it from");
    assertThat(folder.resolve("orders.optimized.ktr")).hasSameBinaryContentAs(ktr);
  }
}
