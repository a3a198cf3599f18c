package flowopt;

import java.net.URL;
import java.nio.file.Path;

/** The jar or folder that a class was loaded from. */
public final class CodeLocation {
  private CodeLocation() {}

  public static Path of(Class<?> type) {
    return of(type.getProtectionDomain().getCodeSource().getLocation());
  }

  static Path of(URL url) {
    return LocalPaths.require("flowopt's own folder", url.toString());
  }
}
