package flowopt.profile.store;

import flowopt.BadInputException;
import flowopt.LocalPaths;
import flowopt.UserFiles;
import flowopt.ktr.Variables;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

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
    Map<String, String> values = new HashMap<>();
    System.getProperties()
        .stringPropertyNames()
        .forEach(key -> values.put(key, System.getProperty(key, "")));
    values.put("KETTLE_HOME", System.getenv().getOrDefault("KETTLE_HOME", ""));
    values.putAll(properties());
    values.putAll(variables);
    String name = values.getOrDefault(STORE, System.getenv().getOrDefault(STORE, "")).trim();
    for (String variable : Variables.namedIn(name)) {
      String value = values.get(variable);
      if (value != null) {
        name = name.replace("${" + variable + "}", value).replace("%%" + variable + "%%", value);
      }
    }
    return name.isEmpty() ? folder().resolve("flowopt") : storeAt(name);
  }

  /** The folder that a value of FLOWOPT_STORE names, once its variables are filled in. */
  public static Path storeAt(String value) {
    Set<String> unset = Variables.namedIn(value);
    if (!unset.isEmpty()) {
      throw new BadInputException(
          STORE + " names the variable " + unset.iterator().next() + ", which is not set; set it");
    }
    return LocalPaths.require(STORE, value);
  }

  /** The file as Kettle 9 names it, and the store with it. */
  public static String url(Path file) {
    String path = file.toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
    return "file://"
        + (path.startsWith("/") ? "" : "/")
        + path.replace("%", "%25").replace(" ", "%20").replace("#", "%23");
  }

  /** A {@link #url} as Kettle 8 writes it. */
  public static String plain(String url) {
    return url.replace("%20", " ");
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
