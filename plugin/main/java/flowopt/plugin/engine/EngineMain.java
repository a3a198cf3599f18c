package flowopt.plugin.engine;

import flowopt.plugin.engine.database.OpenConnection;
import flowopt.profile.run.RunRequest;
import flowopt.profile.run.RunResult;
import flowopt.profile.run.Scratch;
import flowopt.profile.run.Wire;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.channels.FileLock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * The child JVM's main class: answers requests until its input closes. It names no Kettle class,
 * since flowopt loads it, without Kettle, to find the jar that holds it.
 */
public final class EngineMain {
  private final OutputStream toParent = new FileOutputStream(FileDescriptor.out);
  private final BlockingQueue<RunRequest> requests = new LinkedBlockingQueue<>();

  /** A lock that is collected is released. */
  private final List<FileLock> locks = new ArrayList<>();

  private EngineMain() {}

  public static void main(String[] args) {
    InputStream fromParent = System.in;
    PrintStream complaints = System.err;
    // Kettle and scripts print rows.
    System.setIn(new ByteArrayInputStream(new byte[0]));
    System.setOut(new PrintStream(new Discard()));
    System.setErr(System.out);

    EngineMain child = new EngineMain();
    Runtime.getRuntime().addShutdownHook(new Thread(EngineMain::exit));
    new Thread(() -> child.listen(fromParent), "flowopt requests").start();
    try {
      child.serve();
    } catch (Exception | LinkageError e) {
      Throwable root = e;
      while (root.getCause() != null) {
        root = root.getCause();
      }
      complaints.println(root.getClass().getName());
    } finally {
      exit();
    }
  }

  private void serve() throws InterruptedException {
    claimScratch();
    Runner runner = new Runner(this::send);
    send(new RunResult());
    while (true) {
      RunRequest request = requests.take();
      long start = System.nanoTime();
      RunResult result = runner.run(request);
      result.requestNanos = System.nanoTime() - start;
      send(result);
    }
  }

  private void claimScratch() {
    try {
      locks.add(Scratch.claim(scratch().toPath()));
    } catch (IOException e) {
      // On a file system without locks, the two processes alone delete the folder.
    }
  }

  /** Reads even during a run, which is how a hanging child learns that its parent has died. */
  private void listen(InputStream fromParent) {
    try {
      while (true) {
        requests.add((RunRequest) Wire.read(fromParent, stray -> {}));
      }
    } catch (IOException e) {
      exit();
    }
  }

  private synchronized void send(Serializable message) {
    try {
      Wire.write(toParent, message);
    } catch (IOException e) {
      exit();
    }
  }

  /** Halts, because Kettle's shutdown hooks may wait for the very steps that hang. */
  private static synchronized void exit() {
    try {
      OpenConnection.endAll();
    } finally {
      Scratch.delete(scratch());
      Runtime.getRuntime().halt(0);
    }
  }

  private static File scratch() {
    return new File(System.getProperty(Scratch.VARIABLE));
  }

  private static final class Discard extends OutputStream {
    @Override
    public void write(int oneByte) {}

    @Override
    public void write(byte[] bytes, int offset, int length) {}
  }
}
