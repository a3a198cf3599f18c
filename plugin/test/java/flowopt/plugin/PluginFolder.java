package flowopt.plugin;

import flowopt.CodeLocation;
import flowopt.ktr.Flow;
import flowopt.plugin.engine.EngineMain;
import java.io.IOException;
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

  private PluginFolder() {}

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
