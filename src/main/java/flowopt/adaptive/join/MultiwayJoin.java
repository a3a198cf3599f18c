package flowopt.adaptive.join;

import flowopt.adaptive.Adaptivity;
import flowopt.adaptive.Pipeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The paper's windowed join of several streams on one key. An arriving row first probes the other
 * windows only to learn whether one lacks its key. Those probes are a pipeline of filters, with an
 * order for each stream. Only a row that no window drops goes on to build results, in an order that
 * has nothing to do with the probing.
 */
public final class MultiwayJoin<R> {
  /** The most streams: each probes all but its own window. */
  public static final int MAX_STREAMS = Pipeline.MAX_FILTERS;

  private final List<StreamWindow<R>> windows = new ArrayList<>();
  private final List<Pipeline<Object>> probes = new ArrayList<>();
  private final List<List<R>> matches = new ArrayList<>();
  private long now = Long.MIN_VALUE;

  /** Of the key of the row that is being joined. */
  private int hash;

  /** Where results go. */
  @FunctionalInterface
  public interface Output<R, E extends Exception> {
    /** Takes one row of each stream, in a list that is reused. Returns whether to go on. */
    boolean accept(List<R> rows) throws E;
  }

  /** Each stream starts by probing the others in the order of their numbers. */
  public MultiwayJoin(List<Extent> extents, Adaptivity adaptivity) {
    extents.forEach(extent -> windows.add(new StreamWindow<>(extent)));
    for (int stream = 0; stream < extents.size(); stream++) {
      List<StreamWindow<R>> others = new ArrayList<>(windows);
      others.remove(stream);
      probes.add(
          new Pipeline<>(
              others.size(),
              (probe, key) -> others.get(probe).contains(key, hash, now),
              adaptivity));
      matches.add(new ArrayList<>());
    }
  }

  /**
   * Joins a row with those that came before it, and adds it to its window.
   *
   * @param key null matches nothing
   * @param time never less than that of the row before, from whichever stream
   * @param output gets older rows first, with the last stream's row changing fastest
   */
  public <E extends Exception> void add(
      int stream, @Nullable Object key, long time, R row, Output<R, E> output) throws E {
    if (time < now) {
      throw new IllegalArgumentException("stream " + stream + " goes back in time");
    }
    now = time;
    hash = StreamWindow.hash(key);
    if (key != null && probes.get(stream).passes(key)) {
      for (int other = 0; other < windows.size(); other++) {
        if (other == stream) {
          matches.get(other).add(row);
        } else {
          windows.get(other).find(key, hash, time, matches.get(other));
        }
      }
      try {
        combine(0, new ArrayList<>(Collections.nCopies(windows.size(), row)), output);
      } finally {
        matches.forEach(List::clear);
      }
    }
    windows.get(stream).add(key, hash, time, row);
  }

  private <E extends Exception> boolean combine(int stream, List<R> result, Output<R, E> output)
      throws E {
    if (stream == windows.size()) {
      return output.accept(result);
    }
    for (R row : matches.get(stream)) {
      result.set(stream, row);
      if (!combine(stream + 1, result, output)) {
        return false;
      }
    }
    return true;
  }

  /** The other streams, in the order in which this one's rows now probe them. */
  public int[] probingOrder(int stream) {
    int[] order = probes.get(stream).order();
    for (int i = 0; i < order.length; i++) {
      order[i] += order[i] >= stream ? 1 : 0;
    }
    return order;
  }

  /** The probes that the stream's rows have made, those for learning included. */
  public long probeCount(int stream) {
    Pipeline<Object> pipeline = probes.get(stream);
    long count = pipeline.extraTests();
    for (int probe = 0; probe < windows.size() - 1; probe++) {
      count += pipeline.tested(probe);
    }
    return count;
  }

  public long reorders(int stream) {
    return probes.get(stream).reorders();
  }
}
