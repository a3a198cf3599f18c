package flowopt.profile.engine;

import flowopt.CodeLocation;
import flowopt.profile.run.Scratch;
import flowopt.profile.run.Wire;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;

/** The command that starts a JVM as {@code pan.sh} would, with flowopt's main class in it. */
final class ChildCommand {
  private static final String MAIN_CLASS = "flowopt.plugin.engine.EngineMain";
  private static final Path SETSID = Paths.get("/usr/bin/setsid");
  private static final Pattern NAMES_A_COLLECTOR = Pattern.compile("\\+Use\\w+GC");

  /**
   * Empty stand-ins, ahead of PDI's own files. Those would write logs/pdi.log, which quotes rows,
   * and boot Karaf, which takes many seconds and fills its cache inside the PDI folder.
   */
  private static final String[][] SHADOWS = {
    {"log4j2.xml", "<Configuration><Loggers><Root level=\"off\"/></Loggers></Configuration>"},
    {
      "log4j.xml",
      "<log4j:configuration xmlns:log4j=\"http://jakarta.apache.org/log4j/\" threshold=\"off\"/>"
    },
    {"kettle-registry-extensions.xml", "<registry-extensions/>"},
    {"kettle-lifecycle-listeners.xml", "<listeners/>"},
  };

  private final Path home;
  private final Map<String, String> environment;

  ChildCommand(Pdi pdi, Map<String, String> environment) {
    this.home = pdi.home();
    this.environment = environment;
  }

  /** The jar or folder of the plugin module; empty in a build that was made without PDI. */
  static Optional<Path> pluginCode() {
    try {
      return Optional.of(
          CodeLocation.of(Class.forName(MAIN_CLASS, false, ChildCommand.class.getClassLoader())));
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    }
  }

  ProcessBuilder build(Path scratch, Path pluginCode) throws IOException {
    for (String[] shadow : SHADOWS) {
      Files.write(scratch.resolve(shadow[0]), shadow[1].getBytes(StandardCharsets.UTF_8));
    }
    String userOptions =
        String.join(
                " ",
                environment.getOrDefault("JAVA_TOOL_OPTIONS", ""),
                environment.getOrDefault("OPT", ""),
                environment.getOrDefault("PENTAHO_DI_JAVA_OPTIONS", ""))
            .trim();
    StartScript script = new StartScript(home, environment, System.getProperties());
    List<String> command = new ArrayList<>();
    if (Files.isExecutable(SETSID) && Files.isExecutable(script.java())) {
      // A SIGKILL for our whole process group then spares the child, which cleans up and ends.
      command.add(SETSID.toString());
    }
    command.add(script.java().toString());
    // Java 8 does not know --add-opens.
    command.add("-XX:+IgnoreUnrecognizedVMOptions");
    command.addAll(memoryOptions(userOptions));
    command.addAll(script.options());
    command.add("-XX:ErrorFile=" + scratch.resolve("crash.log"));
    command.add("-XX:-CreateCoredumpOnCrash");
    command.add("-XX:-HeapDumpOnOutOfMemoryError");
    command.add("-Djava.awt.headless=true");
    command.add("-D" + Scratch.VARIABLE + "=" + scratch);
    command.addAll(Arrays.asList("-cp", classPath(scratch, pluginCode), MAIN_CLASS));

    // Pan resolves relative paths against the PDI folder.
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(environment);
    if (!userOptions.isEmpty()) {
      // They may hold a key store's password, and arguments are visible to every user.
      builder.environment().put("JAVA_TOOL_OPTIONS", userOptions);
    }
    return builder;
  }

  /** Pan's ceiling, but a heap that grows only with what is live, and no concurrent collector. */
  private static List<String> memoryOptions(String userOptions) {
    List<String> options = new ArrayList<>();
    if (!NAMES_A_COLLECTOR.matcher(userOptions).find()) {
      options.add("-XX:+UseSerialGC");
    }
    if (!userOptions.contains("-Xm")) {
      options.addAll(Arrays.asList("-Xms320m", "-Xmn160m", "-Xmx2048m"));
    }
    return options;
  }

  /** Of flowopt, only its own two modules: its libraries would shadow Kettle's. */
  private String classPath(Path scratch, Path pluginCode) throws IOException {
    Path launcher = home.resolve("launcher");
    Path settingsFile = launcher.resolve("launcher.properties");
    Properties settings = new Properties();
    if (Files.isRegularFile(settingsFile)) {
      try (InputStream in = Files.newInputStream(settingsFile)) {
        settings.load(in);
      }
    }
    Set<String> entries = new LinkedHashSet<>();
    entries.add(scratch.toString());
    entries.add(pluginCode.toString());
    entries.add(CodeLocation.of(Wire.class).toString());
    entries.add(CodeLocation.of(CCJSqlParserUtil.class).toString());
    for (String folder : settings.getProperty("classpath", "../classes").split(":", -1)) {
      entries.add(launcher.resolve(folder.trim()).normalize().toString());
    }
    for (String folder : settings.getProperty("libraries", "../lib").split(":", -1)) {
      entries.add(launcher.resolve(folder.trim()).normalize() + File.separator + "*");
    }
    // Step classes name SWT types even when nothing is drawn.
    swtJar().ifPresent(jar -> entries.add(jar.toString()));
    return String.join(File.pathSeparator, entries);
  }

  /** Any platform's will do, since no window is opened. */
  private Optional<Path> swtJar() throws IOException {
    Path folder = home.resolve("libswt");
    if (!Files.isDirectory(folder)) {
      return Optional.empty();
    }
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.endsWith("swt.jar")).sorted().findFirst();
    }
  }
}
