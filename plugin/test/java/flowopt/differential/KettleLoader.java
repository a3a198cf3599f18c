package flowopt.differential;

import flowopt.plugin.steps.StepRegistration;
import flowopt.profile.engine.Pdi;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Loads PDI's own jars, {@link StockKettle} and the adaptive steps. The rest of flowopt comes from
 * the tests.
 */
final class KettleLoader extends URLClassLoader {
  private static final String INSIDE = "flowopt.differential.StockKettle";
  private static final String STEPS = "flowopt.plugin.steps.";

  static final Kettle KETTLE = start();

  /** Kettle asks for the same missing messages at every step, and each miss searches every jar. */
  private final Map<String, Optional<URL>> resources = new ConcurrentHashMap<>();

  private KettleLoader(URL[] path) {
    super(path, getPlatformClassLoader());
  }

  private static Kettle start() {
    Path home = Pdi.require(null).home();
    try (Stream<Path> jars = Files.list(home.resolve("lib"))) {
      List<URL> path = new ArrayList<>();
      for (Class<?> type : List.of(Kettle.class, StepRegistration.class)) {
        path.add(type.getProtectionDomain().getCodeSource().getLocation());
      }
      path.add(home.resolve("classes").toUri().toURL());
      for (Path jar : jars.sorted().toList()) {
        path.add(jar.toUri().toURL());
      }
      Class<?> type = new KettleLoader(path.toArray(URL[]::new)).loadClass(INSIDE);
      return (Kettle) type.getConstructor(Path.class).newInstance(home);
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return name.startsWith("flowopt.") && !name.startsWith(INSIDE) && !name.startsWith(STEPS)
        ? Kettle.class.getClassLoader().loadClass(name)
        : super.loadClass(name, resolve);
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
