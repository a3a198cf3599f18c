package flowopt.plugin.runtime.operators;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.Part;
import flowopt.plugin.runtime.pipeline.Station;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.tableinput.TableInputData;
import org.pentaho.di.trans.steps.tableinput.TableInputMeta;

/**
 * Table input. The stock step reads and hands on each row, since a batch would hold rows back while
 * the query waits for a lock. It is spared a lock for each field, and a check of each row's layout.
 */
public final class Querying extends Station {
  private long stockRows = Long.MAX_VALUE;

  public Querying(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
  }

  @Override
  public void putRow(RowMetaInterface layout, Object[] row) throws KettleStepException {
    reportAtEnd();
    super.putRow(layout, row);
    try {
      if (step.getLinesInput() >= warmUpRows()) {
        settleLayout();
        stockRows = step.getLinesInput();
        detach();
      }
    } catch (Refusal refusal) {
      refuse(refusal.reason());
    }
  }

  /** The layout of the one query has just passed Kettle's check. */
  private void settleLayout() throws Refusal {
    if (((TableInputMeta) copy.meta).isExecuteEachInputRow()) {
      throw new Refusal("it runs its query for each row");
    }
    Part<RowMetaInterface> ofResult =
        new Part<>(((TableInputData) copy.data).db, "rowMeta", RowMetaInterface.class);
    new Part<>(step, "allowEmptyFieldNamesAndTypes", Boolean.class).set(true);
    ofResult.set(new SettledLayout(ofResult.get()));
  }

  @Override
  protected long fastRows() {
    return Math.max(0, step.getLinesInput() - stockRows);
  }

  /** The same fields, for one thread that only reads them. */
  private static final class SettledLayout extends RowMeta {
    private final ValueMetaInterface[] fields;

    SettledLayout(RowMetaInterface layout) {
      setValueMetaList(layout.getValueMetaList());
      fields = layout.getValueMetaList().toArray(new ValueMetaInterface[0]);
    }

    @Override
    public int size() {
      return fields.length;
    }

    @Override
    public ValueMetaInterface getValueMeta(int index) {
      return fields[index];
    }
  }
}
