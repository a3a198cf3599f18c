package flowopt.adaptive.join;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/** Random streams, and their windowed join worked out straight from its definition. */
public record NestedLoopJoin(List<List<Row>> streams, List<Window> windows) {
  /** A row, numbered from 1 within its stream. */
  public record Row(int stream, long number, Long key, long time) {}

  /** The latest rows, or those up to an age. */
  public record Window(boolean byTime, int size) {
    Extent extent() {
      return byTime ? Extent.ofTime(size) : Extent.ofRows(size);
    }
  }

  /** Untimed streams take turns, as if each row's number were its time. */
  public static NestedLoopJoin random(long seed, int streamCount, boolean timed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<List<Row>> streams = new ArrayList<>();
    List<Window> windows = new ArrayList<>();
    for (int stream = 0; stream < streamCount; stream++) {
      boolean byTime = timed && random.nextBoolean();
      windows.add(new Window(byTime, random.nextInt(byTime ? 0 : 1, 9)));
      List<Row> rows = new ArrayList<>();
      long time = -20;
      for (int number = 1, count = random.nextInt(40, 90); number <= count; number++) {
        time += random.nextInt(3);
        Long key = random.nextInt(10) == 0 ? null : random.nextLong(3);
        rows.add(new Row(stream, number, key, timed ? time : number));
      }
      streams.add(rows);
    }
    return new NestedLoopJoin(streams, windows);
  }

  public List<List<Row>> results() {
    List<Row> arrivals =
        streams.stream().flatMap(List::stream).sorted(Comparator.comparingLong(Row::time)).toList();
    List<List<Row>> results = new ArrayList<>();
    for (int i = 0; i < arrivals.size(); i++) {
      if (arrivals.get(i).key != null) {
        extend(List.of(), arrivals.get(i), arrivals.subList(0, i), results);
      }
    }
    return results;
  }

  private void extend(List<Row> parts, Row arriving, List<Row> earlier, List<List<Row>> results) {
    int stream = parts.size();
    if (stream == streams.size()) {
      results.add(parts);
      return;
    }
    boolean own = stream == arriving.stream;
    List<Row> rows =
        own ? List.of(arriving) : earlier.stream().filter(row -> row.stream == stream).toList();
    Window window = windows.get(stream);
    for (Row row : rows) {
      boolean held =
          window.byTime
              ? arriving.time - row.time <= window.size
              : rows.size() - row.number < window.size;
      if ((own || held) && arriving.key.equals(row.key)) {
        List<Row> longer = new ArrayList<>(parts);
        longer.add(row);
        extend(longer, arriving, earlier, results);
      }
    }
  }
}
