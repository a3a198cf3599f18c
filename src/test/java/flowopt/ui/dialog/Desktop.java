package flowopt.ui.dialog;

import flowopt.testing.Screen;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.swt.graphics.DeviceData;
import org.eclipse.swt.internal.C;
import org.eclipse.swt.widgets.Display;

/** The one SWT display of the tests, with a thread of its own. It counts SWT's resources. */
final class Desktop {
  /** What listeners threw, which would otherwise end the event loop. */
  static final List<Throwable> FAULTS = new CopyOnWriteArrayList<>();

  private static Display display;

  private Desktop() {}

  static synchronized Display display() {
    if (display == null) {
      // GTK reads the process's environment, which Java itself cannot change.
      C.setenv(bytes("DISPLAY"), bytes(Screen.start()), 1);
      C.setenv(bytes("GDK_BACKEND"), bytes("x11"), 1);
      C.setenv(bytes("NO_AT_BRIDGE"), bytes("1"), 1);
      CompletableFuture<Display> made = new CompletableFuture<>();
      Thread thread = new Thread(() -> loop(made), "SWT");
      thread.setUncaughtExceptionHandler((t, e) -> made.completeExceptionally(e));
      thread.setDaemon(true);
      thread.start();
      display = made.join();
    }
    return display;
  }

  private static void loop(CompletableFuture<Display> made) {
    DeviceData data = new DeviceData();
    data.tracking = true;
    Display own = new Display(data);
    own.setRuntimeExceptionHandler(FAULTS::add);
    own.setErrorHandler(FAULTS::add);
    made.complete(own);
    while (!own.isDisposed()) {
      if (!own.readAndDispatch()) {
        own.sleep();
      }
    }
  }

  private static byte[] bytes(String text) {
    return (text + "\0").getBytes(StandardCharsets.UTF_8);
  }
}
