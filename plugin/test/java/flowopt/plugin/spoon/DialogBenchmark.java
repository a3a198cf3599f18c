package flowopt.plugin.spoon;

import flowopt.ktr.Flow;
import flowopt.plugin.SpoonProcess;
import flowopt.profile.run.Scratch;
import flowopt.testing.LargeFlows;
import flowopt.testing.Screen;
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
    flows.put("A chain of 300", LargeFlows.chain(300));
    System.out.println(
        "| Flow | First plan | Reopened | Edit, median | Edit, slowest | Apply | Longest pause | Heap, MB |");
    System.out.println("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (Map.Entry<String, Flow> flow : flows.entrySet()) {
      Path folder = Files.createTempDirectory("flowopt-dialog");
      try {
        Files.write(folder.resolve("sample.ktr"), flow.getValue().toBytes());
        SpoonProcess.prepare(folder);
        SpoonProcess.runWith(
            "-Xmx2048m", folder, Screen.start(), DialogTimer.class.getName(), folder.toString());
        System.out.println(
            "| " + flow.getKey() + " | " + Files.readString(folder.resolve("figures.txt")) + " |");
      } finally {
        Scratch.delete(folder.toFile());
      }
    }
  }
}
