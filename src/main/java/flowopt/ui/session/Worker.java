package flowopt.ui.session;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs off the UI thread, one at a time, since an analysis is not thread-safe. A job starts
 * only once the result of the one before is in place. All methods are for the UI thread.
 */
final class Worker {
  /** How a job gets on with the user. */
  enum Kind {
    /** Gives way to any other job. */
    SPARE,
    /** Expected to be over at once, so the user may go on editing. */
    QUICK,
    LONG
  }

  /** The work returns what the UI thread is to do with its result. */
  static final class Job {
    final Kind kind;
    final String title;
    private final Supplier<Runnable> work;
    private @Nullable Future<?> thread;

    Job(Kind kind, String title, Supplier<Runnable> work) {
      this.kind = kind;
      this.title = title;
      this.work = work;
    }
  }

  private final ExecutorService threads = Executors.newSingleThreadExecutor(Worker::newThread);
  private final Deque<Job> jobs = new ArrayDeque<>();
  private final Executor ui;
  private final Consumer<Throwable> onFailure;
  private final Runnable onChange;

  Worker(Executor ui, Consumer<Throwable> onFailure, Runnable onChange) {
    this.ui = ui;
    this.onFailure = onFailure;
    this.onChange = onChange;
  }

  private static Thread newThread(Runnable loop) {
    Thread thread = new Thread(loop, "flowopt dialog");
    thread.setDaemon(true);
    // The XML parser is found through it, and Spoon's own loader cannot see a plugin's jars.
    thread.setContextClassLoader(Worker.class.getClassLoader());
    return thread;
  }

  void submit(Job job) {
    if (threads.isShutdown()) {
      return;
    }
    if (!jobs.isEmpty() && jobs.getFirst().kind == Kind.SPARE) {
      dropAll();
    }
    jobs.add(job);
    startNext();
    onChange.run();
  }

  boolean isIdle() {
    return jobs.isEmpty();
  }

  /** The job that the user waits for. */
  Optional<Job> awaited() {
    return jobs.stream().filter(job -> job.kind != Kind.SPARE).findFirst();
  }

  boolean hasLongJob() {
    return jobs.stream().anyMatch(job -> job.kind == Kind.LONG);
  }

  /** Interrupts the running job and forgets the rest. None of their results arrives. */
  void cancel() {
    dropAll();
    onChange.run();
  }

  /** Cancels, and leaves the tidying to the thread, which may need a moment to stop. */
  void close(Runnable tidy) {
    if (!threads.isShutdown()) {
      dropAll();
      threads.execute(tidy);
      threads.shutdown();
    }
  }

  private void dropAll() {
    for (Job job : jobs) {
      if (job.thread != null) {
        job.thread.cancel(true);
      }
    }
    jobs.clear();
  }

  private void startNext() {
    Job job = jobs.peek();
    if (job != null && job.thread == null) {
      job.thread = threads.submit(() -> run(job));
    }
  }

  private void run(Job job) {
    try {
      Runnable result = job.work.get();
      ui.execute(() -> finish(job, result));
    } catch (RuntimeException | Error e) {
      ui.execute(() -> finish(job, () -> onFailure.accept(e)));
    }
  }

  private void finish(Job job, Runnable result) {
    if (jobs.remove(job)) {
      try {
        result.run();
      } catch (RuntimeException e) {
        onFailure.accept(e);
      }
      startNext();
      onChange.run();
    }
  }
}
