package flowopt.ui.session;

import static org.assertj.core.api.Assertions.assertThat;

import flowopt.ui.session.Worker.Job;
import flowopt.ui.session.Worker.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WorkerTest {
  private final BlockingQueue<Runnable> ui = new LinkedBlockingQueue<>();
  private final List<String> results = new ArrayList<>();
  private final Worker worker = new Worker(ui::add, e -> results.add(e.getMessage()), () -> {});

  @AfterEach
  void close() {
    worker.close(() -> {});
  }

  private void finish() throws InterruptedException {
    while (!worker.isIdle()) {
      ui.take().run();
    }
  }

  private void submitCounter() {
    worker.submit(
        new Job(
            Kind.QUICK,
            "",
            () -> {
              String seen = "after " + results.size();
              return () -> results.add(seen);
            }));
  }

  /** Like a search that is interrupted, it still returns something. */
  private void submitEndless(Kind kind) throws InterruptedException {
    CountDownLatch running = new CountDownLatch(1);
    worker.submit(
        new Job(
            kind,
            "",
            () -> {
              running.countDown();
              while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
              }
              return () -> results.add("half done");
            }));
    running.await();
  }

  @Test
  void eachJobSeesTheResultOfTheOneBefore() throws InterruptedException {
    submitCounter();
    submitCounter();
    finish();
    assertThat(results).containsExactly("after 0", "after 1");
  }

  @Test
  void theResultOfACancelledJobNeverArrives() throws InterruptedException {
    submitEndless(Kind.LONG);
    submitCounter();
    worker.cancel();
    submitCounter();
    finish();
    assertThat(results).containsExactly("after 0");
  }

  @Test
  void aSpareJobGivesWay() throws InterruptedException {
    submitEndless(Kind.SPARE);
    assertThat(worker.awaited()).isEmpty();
    submitCounter();
    finish();
    assertThat(results).containsExactly("after 0");
  }

  @Test
  void aFailureIsReportedAndTheNextJobRuns() throws InterruptedException {
    worker.submit(
        new Job(
            Kind.QUICK,
            "",
            () -> {
              throw new StackOverflowError("too deep");
            }));
    submitCounter();
    finish();
    assertThat(results).containsExactly("too deep", "after 1");
  }
}
