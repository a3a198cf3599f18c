package flowopt.plugin.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Rows from all over a source whose length is not known beforehand. They are kept in blocks, so
 * that neighbours stay neighbours and a key that comes several times in a row still does.
 */
final class Survey {
  static final int BLOCKS = 100;

  private static final long SEED = 2014;

  private final long maxBytes;
  private final List<List<Object[]>> blocks = new ArrayList<>();

  /** The rows from the start of one block to the start of the next. */
  private long stride;

  private long length;
  private long seen;
  private long bytes;

  /** Keeps all rows or else between the wanted number and twice as many, as far as they fit. */
  Survey(long wanted, long maxBytes) {
    this.maxBytes = maxBytes;
    length = Math.max(1, (wanted + BLOCKS - 1) / BLOCKS);
    stride = length;
  }

  void add(Object[] row) {
    if (seen % stride == 0 && blocks.size() == 2 * BLOCKS) {
      for (int i = 0; i < BLOCKS; i++) {
        blocks.remove(i + 1);
      }
      stride *= 2;
      weigh();
    }
    long place = seen++ % stride;
    if (place == 0) {
      blocks.add(new ArrayList<>());
    }
    if (place < length) {
      blocks.get(blocks.size() - 1).add(row);
      bytes += RowBytes.of(row);
    }
    while (bytes > maxBytes && length > 1) {
      length /= 2;
      blocks.forEach(
          block -> block.subList((int) Math.min(length, block.size()), block.size()).clear());
      weigh();
    }
  }

  private void weigh() {
    bytes = blocks.stream().flatMap(List::stream).mapToLong(RowBytes::of).sum();
  }

  /** Whether even one row of each block is too much. */
  boolean isOverfull() {
    return bytes > maxBytes;
  }

  /** So many of the rows, or all: a run of neighbours from each hundredth, in their order. */
  List<Object[]> pick(long wanted) {
    List<Object[]> all = blocks.stream().flatMap(List::stream).collect(Collectors.toList());
    if (wanted >= all.size()) {
      return all;
    }
    // Fixed places would fall in step with data that repeats.
    Random random = new Random(SEED);
    List<Object[]> picked = new ArrayList<>();
    long parts = Math.min(BLOCKS, wanted);
    for (long part = 0; part < parts; part++) {
      int first = (int) (wanted * part / parts);
      int last = (int) (wanted * (part + 1) / parts);
      int from = (int) ((long) all.size() * first / wanted);
      int to = (int) ((long) all.size() * last / wanted);
      int start = from + random.nextInt(to - from - (last - first) + 1);
      picked.addAll(all.subList(start, start + last - first));
    }
    return picked;
  }
}
