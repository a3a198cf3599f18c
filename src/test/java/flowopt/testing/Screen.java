package flowopt.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A private X display, so that no test opens a window on the developer's own. */
public final class Screen {
  private Screen() {}

  /** Returns the value for DISPLAY. The server ends by itself when its last client has gone. */
  public static String start() {
    String xvfb = Programs.require("Xvfb");
    Programs.skipUnless(
        Stream.of("lib", "lib64", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu")
            .anyMatch(folder -> Files.exists(Path.of("/usr", folder, "libgtk-3.so.0"))),
        "GTK 3");
    try {
      Process server =
          new ProcessBuilder(
                  xvfb,
                  "-displayfd",
                  "1",
                  "-screen",
                  "0",
                  "1440x900x24",
                  "-nolisten",
                  "tcp",
                  "-terminate",
                  "5")
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      return ":" + server.inputReader().readLine();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
