package flowopt.plugin.engine.database;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Times a request to a database, as often as a short while allows. */
final class Repeats {
  private static final int MOST = 2_000;
  private static final long NANOS = TimeUnit.MILLISECONDS.toNanos(80);

  /** Sends the request for the given turn. */
  interface Request {
    void send(int turn) throws SQLException, ReflectiveOperationException;
  }

  private Repeats() {}

  static long medianNanos(Request request) throws SQLException, ReflectiveOperationException {
    List<Long> times = new ArrayList<>();
    long spent = 0;
    while (times.size() < MOST && spent < NANOS) {
      long start = System.nanoTime();
      request.send(times.size());
      times.add(System.nanoTime() - start);
      spent += times.get(times.size() - 1);
    }
    // The first half meets cold code and a sleeping server.
    List<Long> later = times.subList(times.size() / 2, times.size());
    Collections.sort(later);
    return later.get((later.size() - 1) / 2);
  }
}
