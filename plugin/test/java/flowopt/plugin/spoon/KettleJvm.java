package flowopt.plugin.spoon;

import flowopt.plugin.PluginFolder;
import flowopt.profile.Pdi;
import flowopt.testing.Robot;
import flowopt.testing.Screen;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts JVMs as spoon.sh and pan.sh would, but in a scratch folder, which has the plugin. */
final class KettleJvm {
  private static final Path PDI = Pdi.require(null).home();

  private final Path folder;
  private final String option;

  KettleJvm(Path folder, String option) throws Exception {
    this.folder = folder;
    this.option = option;
    PluginFolder.install(folder.resolve(".kettle/plugins"));
    Files.writeString(folder.resolve(".kettle/.spoonrc"), "ShowWelcomePageOnStartup=N\n");
  }

  /** Runs a main class that starts Spoon, with the folder as its argument. */
  void drive(Class<?> driver) throws Exception {
    run(Screen.start(), driver.getName(), folder.toString());
  }

  void run(String display, String main, String... arguments) throws Exception {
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
        throw new AssertionError(Files.readString(log));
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
    Stream<Path> own = Stream.of(SpoonDriver.class, Robot.class).map(PluginFolder::codeOf);
    return String.join(File.pathSeparator, Stream.concat(pdi, own).map(Path::toString).toList());
  }
}
