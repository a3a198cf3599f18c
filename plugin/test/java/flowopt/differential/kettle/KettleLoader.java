package flowopt.differential.kettle;

import flowopt.plugin.PluginFolder;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Loads PDI's own jars and the package {@code stock}. Kettle finds the plugin in a folder. */
final class KettleLoader extends URLClassLoader {
  private static final String INSIDE = "flowopt.differential.kettle.stock.";

  /** The properties that Kettle reads once, as its classes load. So it does the locale and zone. */
  private static final List<String> READ_ONCE =
      List.of(
          "KETTLE_EMPTY_STRING_DIFFERS_FROM_NULL",
          "KETTLE_DEFAULT_INTEGER_FORMAT",
          "KETTLE_DEFAULT_NUMBER_FORMAT",
          "KETTLE_DEFAULT_BIGNUMBER_FORMAT");

  private static final Map<List<Object>, Kettle> STARTED = new ConcurrentHashMap<>();

  private static Path plugins;

  /** Kettle asks for the same missing messages at every step, and each miss searches every jar. */
  private final Map<String, Optional<URL>> resources = new ConcurrentHashMap<>();

  /** The same for the XML parser, which it looks up for each file. */
  private final Map<String, List<URL>> services = new ConcurrentHashMap<>();

  private KettleLoader(URL[] path) {
    super(path, getPlatformClassLoader());
  }

  static Kettle forPresentSite() {
    List<Object> site =
        new ArrayList<>(List.of(Locale.getDefault(), TimeZone.getDefault().getID()));
    READ_ONCE.forEach(key -> site.add(System.getProperty(key)));
    return STARTED.computeIfAbsent(site, key -> start());
  }

  private static Kettle start() {
    Path home = PluginFolder.stockPdi();
    try (Stream<Path> jars = Files.list(home.resolve("lib"))) {
      List<URL> path = new ArrayList<>();
      path.add(Kettle.class.getProtectionDomain().getCodeSource().getLocation());
      path.add(home.resolve("classes").toUri().toURL());
      for (Path jar : jars.sorted().toList()) {
        path.add(jar.toUri().toURL());
      }
      Class<?> type = new KettleLoader(path.toArray(URL[]::new)).loadClass(INSIDE + "StockKettle");
      return (Kettle)
          type.getConstructor(String.class)
              .newInstance(home.resolve("plugins") + "," + installed());
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static synchronized Path installed() throws IOException, ClassNotFoundException {
    if (plugins == null) {
      plugins = Files.createTempDirectory("flowopt-differential");
      PluginFolder.install(plugins);
      try (Stream<Path> files = Files.walk(plugins)) {
        files.forEach(file -> file.toFile().deleteOnExit());
      }
    }
    return plugins;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return name.startsWith("flowopt.") && !name.startsWith(INSIDE)
        ? Kettle.class.getClassLoader().loadClass(name)
        : super.loadClass(name, resolve);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    if (!services.containsKey(name)) {
      services.put(name, Collections.list(super.getResources(name)));
    }
    return Collections.enumeration(services.get(name));
  }

  /** Many originals fail by design, and their complaints are collected instead. */
  @Override
  public URL getResource(String name) {
    return name.equals("log4j2.xml")
        ? Kettle.class.getResource("silent-log4j2.xml")
        : resources
            .computeIfAbsent(name, key -> Optional.ofNullable(super.getResource(key)))
            .orElse(null);
  }
}
