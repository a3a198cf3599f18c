package flowopt.plugin.runtime.sort;

import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Column;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;

/** The last run, which stays in memory, with its values as a temporary file would return them. */
final class AsIfSpilled implements Run {
  private final Run rows;
  private final RowMetaInterface layout;

  AsIfSpilled(Run rows, RowMetaInterface layout) {
    this.rows = rows;
    this.layout = layout;
  }

  @Override
  public @Nullable Batch next() throws KettleException, IOException {
    Batch some = rows.next();
    if (some == null) {
      return null;
    }
    Column[] columns = some.columns(some.width());
    for (int i = 0; i < columns.length; i++) {
      columns[i] = Stored.writtenAndRead(columns[i], layout.getValueMeta(i));
    }
    return new Batch(columns, some.size());
  }
}
