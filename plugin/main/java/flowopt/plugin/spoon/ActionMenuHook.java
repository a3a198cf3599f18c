package flowopt.plugin.spoon;

import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.extension.ExtensionPoint;
import org.pentaho.di.core.extension.ExtensionPointInterface;
import org.pentaho.di.core.logging.LogChannelInterface;

/**
 * Adds the menu items as Spoon starts. A SpoonPlugin would be the usual way, but Spoon looks for
 * those in PDI's own plugins folder only, and not in ~/.kettle/plugins.
 */
@ExtensionPoint(
    id = "FlowoptActionMenu",
    extensionPointId = "SpoonStart",
    description = "Adds the optimizer to the Action menu")
public final class ActionMenuHook implements ExtensionPointInterface {
  @Override
  public void callExtensionPoint(LogChannelInterface log, Object event) throws KettleException {
    ActionMenu.install();
  }
}
