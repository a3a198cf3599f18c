package flowopt.plugin.kitchen;

import flowopt.plugin.PluginFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A server's account: a KETTLE_HOME of its own, over a PDI folder that stays as it is. */
public record Site(Path home) {
  public static Site stock(Path home) throws IOException {
    Files.createDirectories(home.resolve(".kettle"));
    return new Site(home);
  }

  public static Site withPlugin(Path home) throws IOException, ClassNotFoundException {
    Path plugins = home.resolve(".kettle/plugins");
    PluginFolder.install(plugins);
    return new Site(home);
  }

  public Path store() {
    return home.resolve(".kettle/flowopt");
  }

  public List<String> kitchen(String mode) {
    return script("kitchen.sh", RunHook.MODE + "=" + mode);
  }

  /** The words that start one of PDI's scripts, with further NAME=VALUE in its environment. */
  public List<String> script(String name, String... environment) {
    List<String> words = new ArrayList<>(List.of("env", "-u", RunHook.MODE, "-u", RunHook.STORE));
    words.add("KETTLE_HOME=" + home);
    words.addAll(List.of(environment));
    words.add(PluginFolder.stockPdi().resolve(name).toString());
    return words;
  }
}
