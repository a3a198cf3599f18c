package flowopt.plugin.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.pentaho.di.core.RowMetaAndData;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.exception.KettleValueException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;

/** The rows of sources, kept in memory from one run so that the next reads the very same. */
final class Recordings {
  private final Map<String, List<RowMetaAndData>> rowsByCopy = new HashMap<>();

  void clear() {
    rowsByCopy.clear();
  }

  Gate.Observer recorderOf(StepMetaDataCombi source) {
    List<RowMetaAndData> rows = new ArrayList<>();
    rowsByCopy.put(key(source), rows);
    return (columns, row) -> {
      RowMetaInterface kept = rows.isEmpty() ? columns.clone() : rows.get(0).getRowMeta();
      try {
        rows.add(new RowMetaAndData(kept, columns.cloneRow(row)));
      } catch (KettleValueException e) {
        throw new KettleStepException(e);
      }
    };
  }

  /** Writes the recorded rows through the source's own hops, as copies that steps may change. */
  void play(StepMetaDataCombi source) throws KettleException {
    RowMetaInterface columns = null;
    for (RowMetaAndData row : rowsByCopy.getOrDefault(key(source), Collections.emptyList())) {
      columns = columns == null ? row.getRowMeta().clone() : columns;
      source.step.putRow(columns, columns.cloneRow(row.getData()));
    }
    source.step.setOutputDone();
  }

  private static String key(StepMetaDataCombi source) {
    return source.copy + " " + source.stepname;
  }
}
