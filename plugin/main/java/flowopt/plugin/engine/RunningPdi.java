package flowopt.plugin.engine;

import flowopt.CodeLocation;
import flowopt.profile.Pdi;
import org.pentaho.di.trans.TransMeta;

/** The installation whose Spoon or Kitchen has loaded the plugin. */
public final class RunningPdi {
  private RunningPdi() {}

  /** It holds Kettle's engine in its lib folder. */
  public static Pdi locate() {
    return Pdi.require(CodeLocation.of(TransMeta.class).resolveSibling("..").normalize());
  }
}
