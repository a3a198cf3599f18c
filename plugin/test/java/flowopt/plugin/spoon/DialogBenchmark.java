package flowopt.plugin.spoon;

import flowopt.ktr.Flow;
import flowopt.profile.run.Scratch;
import flowopt.testing.LargeFlows;
import flowopt.testing.Showcase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The dialog's own time and memory, in a fresh Spoon for each flow. */
public final class DialogBenchmark {
  private DialogBenchmark() {}

  public static void main(String[] args) throws Exception {
    Map<String, Flow> flows = new LinkedHashMap<>();
    flows.put("Twitter", Flow.read(Path.of("sample-transformations/twitter-sentiment.ktr")));
    flows.put("A chain of 100", Showcase.crowd());
    flows.put("1,000 steps with joins", LargeFlows.branching(1_000));
    System.out.println(
        "| Flow | First plan | Reopened | Edit, median | Edit, slowest | Apply | Longest pause | Heap, MB |");
    System.out.println("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (Map.Entry<String, Flow> flow : flows.entrySet()) {
      Path folder = Files.createTempDirectory("flowopt-dialog");
      try {
        Files.write(folder.resolve("sample.ktr"), flow.getValue().toBytes());
        new KettleJvm(folder, "-Xmx2048m").drive(DialogTimer.class);
        System.out.println(
            "| " + flow.getKey() + " | " + Files.readString(folder.resolve("figures.txt")) + " |");
      } finally {
        Scratch.delete(folder.toFile());
      }
    }
  }
}
