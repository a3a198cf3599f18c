package flowopt.plugin.runtime.files;

import flowopt.accelerator.Refusal;
import flowopt.plugin.runtime.Part;
import flowopt.plugin.runtime.batch.Batch;
import flowopt.plugin.runtime.pipeline.Streaming;
import flowopt.plugin.runtime.values.Bytes;
import flowopt.plugin.runtime.values.Plain;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.exception.KettleException;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.row.ValueMetaInterface;
import org.pentaho.di.trans.step.StepMetaDataCombi;
import org.pentaho.di.trans.steps.textfileoutput.TextFileOutput;
import org.pentaho.di.trans.steps.textfileoutput.TextFileOutputData;
import org.pentaho.di.trans.steps.textfileoutput.TextFileOutputMeta;

/** Text file output. The stock step opens and closes the file, and writes header and footer. */
public final class TextSink extends Streaming {
  private final TextFileOutputData data;
  private final TextFileOutputMeta settings;
  private final Bytes out = new Bytes();
  private FieldWriter[] writers = new FieldWriter[0];
  private int[] fields = new int[0];

  public TextSink(StepMetaDataCombi copy, boolean eager) {
    super(copy, eager);
    data = (TextFileOutputData) copy.data;
    settings = (TextFileOutputMeta) copy.meta;
  }

  @Override
  protected void prepare(RowMetaInterface input) throws Refusal, KettleException {
    if (settings.isFileNameInField() || splitsEvery() > 0) {
      throw new Refusal("it writes several files");
    }
    if (settings.isServletOutput() || ((TextFileOutput) step).getFlushInterval() > 0) {
      throw new Refusal("its reader expects each row soon");
    }
    if (Plain.charset(settings.getEncoding()) == null) {
      throw new Refusal("its encoding does not extend ASCII");
    }
    boolean listed = settings.getOutputFields().length > 0;
    fields = listed ? data.fieldnrs : IntStream.range(0, data.outputRowMeta.size()).toArray();
    writers = new FieldWriter[fields.length];
    Method writeField = writeField();
    for (int i = 0; i < fields.length; i++) {
      ValueMetaInterface field = listed ? listedField(i) : data.outputRowMeta.getValueMeta(i);
      byte[] ifNull = listed ? data.binaryNullValue[i] : null;
      writers[i] =
          new FieldWriter(
              field,
              settings.isFastDump(),
              data,
              out,
              value -> writeByKettle(writeField, field, value, ifNull));
    }
  }

  private int splitsEvery() {
    try {
      return new Part<>(data, "splitEvery", Integer.class).get();
    } catch (Refusal older) {
      return settings.getSplitEvery();
    }
  }

  /** Older versions put the settings into the output's layout. */
  private ValueMetaInterface listedField(int index) {
    try {
      return new Part<>(settings, "metaWithFieldOptions", ValueMetaInterface[].class).get()[index];
    } catch (Refusal older) {
      return data.outputRowMeta.getValueMeta(fields[index]);
    }
  }

  private static Method writeField() throws Refusal {
    try {
      Method method =
          TextFileOutput.class.getDeclaredMethod(
              "writeField", ValueMetaInterface.class, Object.class, byte[].class);
      method.setAccessible(true);
      return method;
    } catch (NoSuchMethodException e) {
      throw new Refusal("this version of Kettle lacks TextFileOutput.writeField");
    }
  }

  private void writeByKettle(
      Method writeField, ValueMetaInterface field, @Nullable Object value, byte @Nullable [] ifNull)
      throws KettleException {
    OutputStream file = data.writer;
    data.writer = out;
    try {
      writeField.invoke(step, field, value, ifNull);
    } catch (ReflectiveOperationException e) {
      throw new KettleException(e);
    } finally {
      data.writer = file;
    }
  }

  @Override
  protected Batch compute(Batch rows) throws KettleException {
    out.size = 0;
    for (int i = 0; i < fields.length; i++) {
      writers[i].load(rows.column(fields[i]));
    }
    for (int row = 0; row < rows.size(); row++) {
      writeLine(row);
    }
    return rows;
  }

  private void writeLine(int row) throws KettleException {
    for (int i = 0; i < writers.length; i++) {
      if (i > 0) {
        out.write(data.binarySeparator);
      }
      writers[i].write(row);
    }
    out.write(data.binaryNewline);
  }

  @Override
  protected void deliver(Batch rows) throws KettleException {
    try {
      data.writer.write(out.array, 0, out.size);
    } catch (IOException e) {
      throw new KettleStepException("Error writing line", e);
    }
    step.setLinesOutput(step.getLinesOutput() + rows.size());
    super.deliver(rows);
  }
}
