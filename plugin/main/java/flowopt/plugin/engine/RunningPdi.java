package flowopt.plugin.engine;

import flowopt.BadInputException;
import flowopt.profile.Pdi;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.pentaho.di.trans.TransMeta;

/** The installation whose Spoon or Kitchen has loaded the plugin. */
public final class RunningPdi {
  private RunningPdi() {}

  /** It holds Kettle's engine in its lib folder. */
  public static Pdi locate() {
    try {
      Path jar =
          Paths.get(TransMeta.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return Pdi.require(jar.resolveSibling("..").normalize());
    } catch (URISyntaxException e) {
      throw new BadInputException("PDI's folder cannot be told; give it a plain name", e);
    }
  }
}
