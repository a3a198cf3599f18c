package flowopt.profile.engine;

import flowopt.LocalPaths;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Java and the options that spoon.sh or Spoon.bat, which start Pan too, would choose. */
final class StartScript {
  private static final Pattern ADD_OPENS = Pattern.compile("--add-opens[ =]([\\w./]+=ALL-UNNAMED)");

  /** Where set-pentaho-env looks for a bundled Java. */
  private static final List<String> BUNDLED_JAVA =
      Arrays.asList("jre", "java", "../jre", "../java", "../../jre", "../../java");

  private final Path home;
  private final Map<String, String> environment;
  private final Properties system;
  private final boolean windows;

  /** The properties are those of the running JVM. */
  StartScript(Path home, Map<String, String> environment, Properties system) {
    this.home = home;
    this.environment = environment;
    this.system = system;
    windows = system.getProperty("os.name", "").startsWith("Windows");
  }

  Path java() {
    return launcherIn(javaHome());
  }

  /** The running JVM stands for JAVA_HOME, JRE_HOME and the PATH, from which it was chosen. */
  private Path javaHome() {
    String named = environment.getOrDefault("PENTAHO_JAVA_HOME", "").replaceAll("^\"|\"$", "");
    if (!named.isEmpty()) {
      return LocalPaths.require("PENTAHO_JAVA_HOME", named).toAbsolutePath();
    }
    return BUNDLED_JAVA.stream()
        .map(home::resolve)
        .filter(folder -> Files.isExecutable(launcherIn(folder)))
        .findFirst()
        .orElse(Paths.get(system.getProperty("java.home", "")));
  }

  private Path launcherIn(Path javaHome) {
    return javaHome.resolve("bin").resolve(windows ? "java.exe" : "java");
  }

  Set<String> options() throws IOException {
    Set<String> options = new LinkedHashSet<>();
    Path script = home.resolve(windows ? "Spoon.bat" : "spoon.sh");
    String text =
        Files.isRegularFile(script)
            ? new String(Files.readAllBytes(script), StandardCharsets.ISO_8859_1)
            : "";
    for (Matcher opens = ADD_OPENS.matcher(text); opens.find(); ) {
      options.add("--add-opens=" + opens.group(1));
    }
    if (text.contains("java.locale.providers=COMPAT")) {
      // JRE is the name of COMPAT that Java 8 knows too.
      options.add("-Djava.locale.providers=JRE,SPI");
    }
    options.add("-Djava.library.path=" + libraryPath());
    return options;
  }

  /**
   * Where users put native libraries, such as that of SQL Server's integrated security. spoon.sh
   * gives a path that is relative to the launcher's folder, so both readings of it are listed.
   */
  private String libraryPath() {
    if (windows) {
      boolean java8 =
          Files.exists(javaHome().resolve("lib/rt.jar"))
              || Files.exists(javaHome().resolve("jre/lib/rt.jar"));
      Path ofJava8 = home.resolve("libswt/win64_java8");
      String hadoop = environment.getOrDefault("HADOOP_HOME", "");
      return (java8 && Files.isDirectory(ofJava8) ? ofJava8 : home.resolve("libswt/win64"))
          + (hadoop.isEmpty() ? "" : ";" + hadoop + "/bin");
    }
    String folder = "libswt/" + platform();
    return home.resolve("../" + folder).normalize() + ":" + home.resolve(folder);
  }

  private String platform() {
    String os = system.getProperty("os.name", "").toLowerCase(Locale.ROOT);
    String arch = system.getProperty("os.arch", "").replace("amd64", "x86_64");
    if (os.startsWith("mac")) {
      return arch.equals("aarch64") ? "osx64_aarch" : "osx64";
    }
    return "linux/" + arch.replaceFirst("i[3-6]86", "x86");
  }
}
