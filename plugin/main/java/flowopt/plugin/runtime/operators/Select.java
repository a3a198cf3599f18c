package flowopt.plugin.runtime.operators;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.batch.Column;
import flowopt.plugin.runtime.batch.Fixed;
import flowopt.plugin.runtime.pipeline.Streaming;
import flowopt.plugin.runtime.values.Conversion;
import java.util.ArrayList;
import java.util.List;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.selectvalues.SelectMetadataChange;
import org.pentaho.di.trans.steps.selectvalues.SelectValuesData;
import org.pentaho.di.trans.steps.selectvalues.SelectValuesMeta;

/** Select values: picks whole columns, and converts those whose type or storage changes. */
public final class Select extends Streaming {
  private final List<Integer> changed = new ArrayList<>();
  private final List<Conversion> changes = new ArrayList<>();
  private final List<ValueMetaInterface> copied = new ArrayList<>();
  private int[] picks = new int[0];

  public Select(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
  }

  @Override
  protected void prepare(RowMetaInterface input) throws KettleException, Refusal {
    SelectValuesData data = (SelectValuesData) copy.data;
    List<Integer> fields = new ArrayList<>();
    if (data.select) {
      for (int field : data.fieldnrs) {
        fields.add(field);
        copied.add(input.getValueMeta(field));
      }
      for (int field : data.extraFieldnrs) {
        fields.add(field);
      }
    }
    while (fields.size() < (data.select ? 0 : input.size())) {
      fields.add(fields.size());
    }
    for (int i = data.deselect ? data.removenrs.length - 1 : -1; i >= 0; i--) {
      if (i > 0 && data.removenrs[i] == data.removenrs[i - 1]) {
        throw new Refusal("it removes a field twice");
      }
      fields.remove(data.removenrs[i]);
      if (data.removenrs[i] < copied.size()) {
        copied.remove(data.removenrs[i]);
      }
    }
    if (fields.size() != data.metadataRowMeta.size()) {
      throw new Refusal("its rows and their layout differ in length");
    }
    picks = Asking.toArray(fields);
    if (data.metadata) {
      prepareChanges(data);
    }
  }

  private void prepareChanges(SelectValuesData data) throws KettleException {
    SelectMetadataChange[] settings = ((SelectValuesMeta) copy.meta).getMeta();
    for (int i = 0; i < settings.length; i++) {
      int field = data.metanrs[i];
      ValueMetaInterface from = data.deselectRowMeta.getValueMeta(field);
      ValueMetaInterface to = data.metadataRowMeta.getValueMeta(field);
      if (from.isStorageBinaryString()
          && settings[i].getStorageType() == ValueMetaInterface.STORAGE_TYPE_NORMAL) {
        changed.add(field);
        changes.add(Conversion.toNormal(from));
      }
      if (settings[i].getType() != ValueMetaInterface.TYPE_NONE && from.getType() != to.getType()) {
        changed.add(field);
        changes.add(Conversion.between(from, to));
      }
    }
  }

  @Override
  protected Batch compute(Batch rows) throws KettleException {
    Column[] columns = rows.select(picks).columns(picks.length);
    for (int i = 0; i < copied.size(); i++) {
      ValueMetaInterface field = copied.get(i);
      boolean changeable = !field.isString() && !field.isNumeric() && field.isStorageNormal();
      if (changeable && !(columns[i] instanceof Fixed && field.isDate())) {
        columns[i] = Conversion.each(columns[i], field::cloneValueData);
      }
    }
    for (int i = 0; i < changes.size(); i++) {
      columns[changed.get(i)] = changes.get(i).apply(columns[changed.get(i)]);
    }
    return new Batch(columns, rows.size());
  }
}
