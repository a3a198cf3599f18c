package flowopt.plugin.engine.database;

import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.database.Database;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.extension.ExtensionPointInterface;
import org.pentaho.di.core.extension.ExtensionPointPluginType;
import org.pentaho.di.core.extension.KettleExtensionPoint;
import org.pentaho.di.core.logging.LogChannelInterface;

/**
 * Hands each connection that Kettle opens to the guard of the present run. It has no annotation,
 * since only the child JVM may register it.
 */
public final class ConnectionHook implements ExtensionPointInterface {
  private static volatile @Nullable DatabaseGuard guard;

  public static void register() throws KettleException {
    String point = KettleExtensionPoint.DatabaseConnected.id;
    ExtensionPointPluginType.getInstance()
        .registerCustom(ConnectionHook.class, "flowopt", "flowoptGuard", point, "", null);
  }

  static void reportTo(DatabaseGuard present) {
    guard = present;
  }

  @Override
  public void callExtensionPoint(LogChannelInterface log, Object database) throws KettleException {
    DatabaseGuard present = guard;
    if (present != null) {
      present.connected((Database) database);
    }
  }
}
