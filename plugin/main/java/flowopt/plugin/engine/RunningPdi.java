package flowopt.plugin.engine;

import flowopt.CodeLocation;
import flowopt.profile.engine.Pdi;
import java.util.HashMap;
import java.util.Map;
import org.pentaho.di.trans.TransMeta;

/** The installation whose Spoon or Kitchen has loaded the plugin. */
public final class RunningPdi {
  private RunningPdi() {}

  /** Kettle copies kettle.properties into the system properties as it starts. */
  public static Map<String, String> properties() {
    Map<String, String> values = new HashMap<>();
    for (String name : System.getProperties().stringPropertyNames()) {
      values.put(name, System.getProperty(name, ""));
    }
    return values;
  }

  /** It holds Kettle's engine in its lib folder. */
  public static Pdi locate() {
    return Pdi.require(CodeLocation.of(TransMeta.class).resolveSibling("..").normalize());
  }
}
