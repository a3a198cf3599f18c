package flowopt.plugin;

import flowopt.CodeLocation;
import flowopt.LocalPaths;
import flowopt.ktr.Flow;
import flowopt.plugin.engine.EngineMain;
import flowopt.profile.engine.Pdi;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;

/** The plugin as it is installed, made from this build's classes, outside the PDI folder. */
public final class PluginFolder {
  /** A class of each library that the zip holds. */
  private static final List<String> LIBRARIES =
      List.of(
          "com.ctc.wstx.stax.WstxInputFactory",
          "com.google.gson.Gson",
          "net.sf.jsqlparser.parser.CCJSqlParser",
          "org.codehaus.stax2.XMLStreamReader2",
          "org.jgrapht.Graph",
          "org.jheaps.Heap",
          "org.mozilla.javascript.Parser",
          "picocli.CommandLine");

  private static Path stockPdi;

  private PluginFolder() {}

  /**
   * The PDI folder or, if flowopt is installed in it, links to all of it but that. Kettle would
   * otherwise load the installed copy beside the one that is tested.
   */
  public static synchronized Path stockPdi() {
    Path home = Pdi.require(null).home();
    if (stockPdi == null) {
      stockPdi = Files.exists(home.resolve("plugins/flowopt")) ? withoutFlowopt(home) : home;
    }
    return stockPdi;
  }

  private static Path withoutFlowopt(Path home) {
    try {
      Path view = Files.createTempDirectory("flowopt-pdi");
      view.toFile().deleteOnExit();
      Files.createDirectory(view.resolve("plugins")).toFile().deleteOnExit();
      List<Path> parts = LocalPaths.list(home);
      parts.addAll(LocalPaths.list(home.resolve("plugins")));
      parts.removeAll(List.of(home.resolve("plugins"), home.resolve("plugins/flowopt")));
      for (Path part : parts) {
        Files.createSymbolicLink(view.resolve(home.relativize(part)), part).toFile().deleteOnExit();
      }
      return view;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Fills {@code plugins/flowopt}. Kettle scans KETTLE_HOME/.kettle/plugins by itself. */
  public static void install(Path plugins) throws IOException, ClassNotFoundException {
    Path lib = Files.createDirectories(plugins.resolve("flowopt/lib"));
    pack(CodeLocation.of(EngineMain.class), lib.resolveSibling("flowopt-plugin.jar"));
    pack(CodeLocation.of(Flow.class), lib.resolve("flowopt-core.jar"));
    for (String name : LIBRARIES) {
      Path jar = CodeLocation.of(Class.forName(name, false, PluginFolder.class.getClassLoader()));
      Files.copy(jar, lib.resolve(jar.getFileName()));
    }
  }

  private static void pack(Path code, Path jar) throws IOException {
    if (Files.isRegularFile(code)) {
      Files.copy(code, jar);
    } else if (ToolProvider.findFirst("jar")
            .orElseThrow()
            .run(System.out, System.err, "cf", jar.toString(), "-C", code.toString(), ".")
        != 0) {
      throw new IOException("Cannot pack " + code);
    }
  }
}
