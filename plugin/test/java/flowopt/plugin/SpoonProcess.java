package flowopt.plugin;

import flowopt.CodeLocation;
import flowopt.testing.Robot;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A JVM as spoon.sh would start it, but in a scratch folder that is also its KETTLE_HOME. */
public final class SpoonProcess {
  private static final Path PDI = PluginFolder.stockPdi();

  private SpoonProcess() {}

  /** Gives the folder the plugin, and a Spoon that opens no welcome page. */
  public static void prepare(Path folder) throws Exception {
    PluginFolder.install(folder.resolve(".kettle/plugins"));
    Files.writeString(folder.resolve(".kettle/.spoonrc"), "ShowWelcomePageOnStartup=N\n");
  }

  /**
   * Fails with the log unless the main class ends well. A test is too short for a better compiler.
   */
  public static void run(Path folder, String display, String main, String... arguments)
      throws Exception {
    runWith("-XX:TieredStopAtLevel=1", folder, display, main, arguments);
  }

  /** As {@link #run}, with the given option for the JVM. */
  public static void runWith(
      String option, Path folder, String display, String main, String... arguments)
      throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    for (String name : List.of("java.net", "java.lang", "sun.net.www.protocol.jar")) {
      command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED");
    }
    command.add(option);
    command.add("-Djava.locale.providers=COMPAT,SPI");
    command.add("-DKETTLE_HOME=" + folder);
    command.add(
        "-DKETTLE_PLUGIN_BASE_FOLDERS="
            + PDI.resolve("plugins")
            + ","
            + folder.resolve(".kettle/plugins"));
    command.addAll(List.of("-cp", classPath(), main));
    command.addAll(List.of(arguments));
    Path log = folder.resolve("output.log");
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("DISPLAY", display);
    builder.environment().put("GDK_BACKEND", "x11");
    builder.environment().put("KETTLE_HOME", folder.toString());
    Process process = builder.redirectOutput(log.toFile()).start();
    try {
      boolean ended = process.waitFor(8, TimeUnit.MINUTES);
      if (!ended || process.exitValue() != 0) {
        throw new AssertionError(Files.readString(log, StandardCharsets.ISO_8859_1));
      }
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private static String classPath() {
    String arch = System.getProperty("os.arch").replace("amd64", "x86_64");
    Stream<Path> pdi =
        Stream.of("classes", "", "ui", "ui/images", "lib/*", "libswt/linux/" + arch + "/*")
            .map(PDI::resolve);
    Stream<Path> own = Stream.of(SpoonProcess.class, Robot.class).map(CodeLocation::of);
    return String.join(File.pathSeparator, Stream.concat(pdi, own).map(Path::toString).toList());
  }
}
