package flowopt.loads;

import flowopt.plugin.Disk;
import flowopt.plugin.PluginFolder;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a campaign in a JVM of its own, where Kettle finds the plugin as it does once installed. */
public final class WithPlugin {
  private WithPlugin() {}

  public static void main(String[] args) throws Exception {
    Path log = Files.createDirectories(Path.of("target")).resolve("differential-loads.log");
    System.exit(run(Redirect.INHERIT, log, List.of(args)));
  }

  /** Returns the exit code. Kettle's own stack traces go to the log. */
  static int run(Redirect report, Path log, List<String> args)
      throws IOException, InterruptedException, ClassNotFoundException {
    Path pdi = PluginFolder.stockPdi();
    Path scratch = Files.createTempDirectory("flowopt-loads");
    try {
      PluginFolder.install(scratch.resolve("plugins"));
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      // Thousands of short runs never repay the optimizing compiler.
      command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512m"));
      command.add("--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED");
      command.add("--add-opens=java.base/java.net=ALL-UNNAMED");
      command.add("-Dfile.encoding=UTF-8");
      command.add("-DFLOWOPT_STORE=" + scratch.resolve("store"));
      command.add(
          "-DKETTLE_PLUGIN_BASE_FOLDERS="
              + pdi.resolve("plugins")
              + ","
              + scratch.resolve("plugins"));
      command.add("-cp");
      command.add(
          System.getProperty("java.class.path") + File.pathSeparator + pdi.resolve("lib") + "/*");
      command.add(Campaign.class.getName());
      command.addAll(args);
      Process campaign =
          new ProcessBuilder(command).redirectOutput(report).redirectError(log.toFile()).start();
      Runtime.getRuntime().addShutdownHook(new Thread(campaign::destroy));
      return campaign.waitFor();
    } finally {
      Disk.deleteIfExists(scratch);
    }
  }
}
