package flowopt.profile.store;

import flowopt.BadInputException;
import flowopt.UserFiles;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/** The folder {@code .kettle} of this account, and the store of runs that belongs to it. */
public final class KettleHome {
  public static final String STORE = "FLOWOPT_STORE";

  private KettleHome() {}

  public static Path folder() {
    String home = System.getenv().getOrDefault("KETTLE_HOME", "");
    return Paths.get(home.isEmpty() ? System.getProperty("user.home") : home, ".kettle");
  }

  /**
   * Where runs are recorded. Without the variable here, kettle.properties and then the environment
   * say.
   */
  public static Path store(Map<String, String> variables) {
    String name = variables.getOrDefault(STORE, properties().get(STORE));
    name = name == null ? System.getenv().getOrDefault(STORE, "") : name;
    return name.trim().isEmpty() ? folder().resolve("flowopt") : Paths.get(name.trim());
  }

  /**
   * The file as Kettle names it, and the store with it. That escapes nothing but a percent sign.
   */
  public static String url(Path file) {
    String path = file.toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
    return "file://" + (path.startsWith("/") ? "" : "/") + path.replace("%", "%25");
  }

  /** Those of kettle.properties. */
  public static Map<String, String> properties() {
    return properties(folder().resolve("kettle.properties"));
  }

  /** Those of a file such as kettle.properties; none if there is no such file. */
  public static Map<String, String> properties(Path file) {
    Properties properties = new Properties();
    try {
      if (Files.isRegularFile(file)) {
        properties.load(new ByteArrayInputStream(UserFiles.read(file)));
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(file + ": has a bad \\u escape; double the backslash", e);
    }
    Map<String, String> values = new HashMap<>();
    properties.stringPropertyNames().forEach(key -> values.put(key, properties.getProperty(key)));
    return values;
  }
}
