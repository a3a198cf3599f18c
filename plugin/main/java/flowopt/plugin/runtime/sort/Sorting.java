package flowopt.plugin.runtime.sort;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.pipeline.Holding;
import flowopt.plugin.runtime.pipeline.Inlet;
import flowopt.plugin.runtime.values.Breaks;
import flowopt.plugin.runtime.values.Conversion;
import flowopt.plugin.runtime.values.RowOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.sort.SortRowsData;
import org.pentaho.di.trans.steps.sort.SortRowsMeta;

/** Sort rows. It ends a run of rows where Kettle would write a temporary file. */
public final class Sorting extends Holding {
  /** Kettle's least for a run that ends because memory is short. */
  private static final int FEWEST_ROWS = 5000;

  /** What sorting needs for each row beside a second cell for each value. */
  private static final int SORTING_BYTES = 200;

  private final SortRowsData data;
  private final SortRowsMeta settings;
  private final List<Conversion> lazyKeys = new ArrayList<>();
  private final List<Batch> parts = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();
  private int held;

  public Sorting(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
    data = (SortRowsData) copy.data;
    settings = (SortRowsMeta) copy.meta;
  }

  @Override
  protected void prepare(RowMetaInterface input) throws Refusal {
    if (settings.isGroupSortEnabled()) {
      throw new Refusal("some of its keys are presorted");
    }
    if (!data.files.isEmpty()) {
      throw new Refusal("it holds only one row in memory");
    }
    for (int i = 0; data.convertKeysToNative != null && i < data.convertKeysToNative.length; i++) {
      lazyKeys.add(Conversion.toNormal(input.getValueMeta(data.convertKeysToNative[i])));
    }
  }

  @Override
  protected void run(Batch firstRow, Inlet rest) throws KettleException, Refusal {
    // The stock step has converted the keys in that row's own array.
    parts.add(firstRow);
    held = 1;
    data.buffer.clear();
    try {
      for (Batch rows = rest.take(); rows != null; rows = rest.take()) {
        add(rows);
      }
      if (mayGoOn()) {
        finish();
      }
    } catch (IOException e) {
      throw new KettleException("Error processing temp-file!", e);
    } finally {
      parts.clear();
      for (Run run : runs) {
        run.close();
      }
      runs.clear();
    }
  }

  private void add(Batch rows) throws KettleException, IOException {
    Column[] columns = rows.columns(rows.width());
    for (int i = 0; i < lazyKeys.size(); i++) {
      int key = data.convertKeysToNative[i];
      columns[key] = lazyKeys.get(i).apply(columns[key]);
    }
    Batch converted = new Batch(columns, rows.size());
    for (int from = 0; from < rows.size(); ) {
      if (held == data.sortSize || isMemoryShort()) {
        runs.add(SpilledRun.of(sortHeld(), data, settings, step));
      }
      int room = data.sortSize > 0 ? data.sortSize - held : rows.size();
      int to = from + Math.min(room, rows.size() - from);
      parts.add(converted.slice(from, to).compact());
      held += to - from;
      from = to;
    }
  }

  private boolean isMemoryShort() {
    if (data.freeMemoryPctLimit <= 0 || held < FEWEST_ROWS) {
      return false;
    }
    long needed = held * (SORTING_BYTES + (long) Long.BYTES * data.outputRowMeta.size());
    int free = Const.getPercentageFreeMemory();
    return free < data.freeMemoryPctLimit || free < 100 * needed / Runtime.getRuntime().maxMemory();
  }

  private SortedRun sortHeld() throws KettleValueException {
    return sort(takeHeld());
  }

  private Batch takeHeld() {
    Batch rows = Batch.concat(parts);
    parts.clear();
    held = 0;
    return rows;
  }

  private SortedRun sort(Batch rows) throws KettleValueException {
    int[] order = Ranks.order(rows, data.outputRowMeta, data.fieldnrs);
    return new SortedRun(rows, order, repeats(), batchRows());
  }

  private @Nullable Breaks repeats() {
    return settings.isOnlyPassingUniqueRows() ? new Breaks(rowOrder()) : null;
  }

  private RowOrder rowOrder() {
    return new RowOrder(data.outputRowMeta, data.fieldnrs);
  }

  private void finish() throws KettleException, IOException, Refusal {
    boolean spills = !runs.isEmpty() || held == data.sortSize;
    Run last = spills ? new AsIfSpilled(sortHeld(), data.outputRowMeta) : sortOrHandBack();
    runs.add(last);
    Run all = runs.size() == 1 ? last : new MergedRuns(runs, rowOrder(), batchRows());
    Breaks repeats = runs.size() == 1 ? null : repeats();
    for (Batch rows = all.next(); rows != null && mayGoOn(); rows = all.next()) {
      outlet.put(data.outputRowMeta, repeats == null ? rows : repeats.firstRows(rows));
    }
  }

  /** In memory, Kettle goes on after keys that it cannot compare. */
  private Run sortOrHandBack() throws Refusal {
    Batch rows = takeHeld();
    try {
      return sort(rows);
    } catch (KettleValueException | RuntimeException e) {
      for (int row = 0; row < rows.size(); row++) {
        data.buffer.add(rows.row(row));
      }
      throw new Refusal("its keys cannot be compared");
    }
  }
}
