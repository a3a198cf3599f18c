package flowopt.plugin.spoon;

import org.pentaho.di.core.extension.ExtensionPoint;
import org.pentaho.di.core.extension.ExtensionPointInterface;
import org.pentaho.di.core.logging.LogChannelInterface;

/** Kettle loads this in Pan and on servers too, so it names no class of the user interface. */
@ExtensionPoint(
    id = "FlowoptStepMenu",
    extensionPointId = "TransStepRightClick",
    description = "Adds the optimizer's marks to a step's menu")
public final class StepMenuHook implements ExtensionPointInterface {
  @Override
  public void callExtensionPoint(LogChannelInterface log, Object event) {
    StepMenu.addTo(event);
  }
}
