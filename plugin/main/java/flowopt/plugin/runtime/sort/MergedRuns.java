package flowopt.plugin.runtime.sort;

import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.values.RowOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleValueException;

/**
 * Merges runs. Kettle keeps their first rows in a sorted list, and puts a run's next row wherever a
 * binary search of that list ends. That decides the order of ties, so this does the same.
 */
final class MergedRuns implements Run {
  private static final class Head {
    final Run run;
    Batch batch;
    int row;

    /** The first row that has been chosen and not yet passed on. */
    int from;

    /** Where that row lies among the slices of all runs. */
    int offset;

    Head(Run run, Batch batch) {
      this.run = run;
      this.batch = batch;
    }
  }

  private final List<Head> heads = new ArrayList<>();
  private final Comparator<Head> comparator;
  private final Head[] chosen;

  MergedRuns(List<Run> runs, RowOrder order, int batchRows) throws KettleException, IOException {
    comparator =
        (one, two) -> {
          try {
            return order.compare(one.batch, one.row, two.batch, two.row);
          } catch (KettleValueException e) {
            throw new IllegalStateException(e);
          }
        };
    chosen = new Head[batchRows];
    for (Run run : runs) {
      Batch first = run.next();
      if (first != null) {
        heads.add(new Head(run, first));
      }
    }
    heads.sort(comparator);
  }

  @Override
  public @Nullable Batch next() throws KettleException, IOException {
    if (heads.isEmpty()) {
      return null;
    }
    int count = 0;
    while (true) {
      Head head = heads.remove(0);
      chosen[count++] = head;
      if (++head.row == head.batch.size()) {
        Batch rows = gather(count);
        Batch more = head.run.next();
        if (more != null) {
          insert(new Head(head.run, more));
        }
        return rows;
      }
      insert(head);
      if (count == chosen.length) {
        return gather(count);
      }
    }
  }

  private void insert(Head head) {
    int place = Collections.binarySearch(heads, head, comparator);
    heads.add(place < 0 ? -place - 1 : place, head);
  }

  private Batch gather(int count) {
    List<Batch> slices = new ArrayList<>();
    int[] places = new int[count];
    int size = 0;
    for (int i = 0; i < count; i++) {
      Head head = chosen[i];
      if (head.from < head.row) {
        slices.add(head.batch.slice(head.from, head.row));
        head.offset = size;
        size += head.row - head.from;
        head.from = head.row;
      }
      places[i] = head.offset++;
    }
    return slices.size() == 1 ? slices.get(0) : Batch.concat(slices).take(places, count);
  }
}
