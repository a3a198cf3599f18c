package flowopt.plugin.spoon;

import java.nio.file.Path;
import org.eclipse.swt.widgets.Display;
import org.pentaho.di.ui.spoon.Spoon;

/** What a second thread does with real Spoon. The JVM ends with it. */
interface SpoonScript {
  void work(Spoon spoon) throws Exception;

  /** Starts Spoon on this thread, with the folder's sample.ktr. */
  static void run(Path folder, SpoonScript script) throws Exception {
    Thread ui = Thread.currentThread();
    new Thread(() -> script.workAndExit(ui)).start();
    Spoon.main(new String[] {"-file=" + folder.resolve("sample.ktr")});
  }

  private void workAndExit(Thread ui) {
    int code = 1;
    try {
      while (Display.findDisplay(ui) == null
          || Spoon.getInstance() == null
          || Spoon.getInstance().getShell() == null) {
        Thread.sleep(100);
      }
      work(Spoon.getInstance());
      code = 0;
    } catch (Throwable e) {
      e.printStackTrace();
    }
    System.exit(code);
  }
}
