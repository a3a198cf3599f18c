package flowopt;

import java.io.File;
import java.io.UnsupportedEncodingException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Path;

/** The jar or folder that a class was loaded from. */
public final class CodeLocation {
  private CodeLocation() {}

  public static Path of(Class<?> type) {
    return of(type.getProtectionDomain().getCodeSource().getLocation());
  }

  /** As the JVM reads it. Kettle leaves the spaces in a plugin's URL, which is then no URI. */
  static Path of(URL url) {
    String host = url.getHost().isEmpty() ? "" : "//" + url.getHost();
    try {
      return new File(host + URLDecoder.decode(url.getFile().replace("+", "%2B"), "UTF-8"))
          .toPath();
    } catch (UnsupportedEncodingException e) {
      throw new IllegalStateException(e);
    }
  }
}
